"""Times the commands and the planner, and prints each figure beside its target.

    python bench/speed.py main                 # the main job, from an empty cache, and again
    python bench/speed.py planner --suite multitq --data FOLDER

Run it on an idle machine.
"""

import argparse
import statistics
import time
from pathlib import Path

from timing import harness, show, work_folder


def time_main_job(out: Path) -> None:
    show("harness --help, s", statistics.median(harness("--help")[0] for _ in range(7)), "< 0.4")
    command = "run", "--suite", "mul2q", "--out"
    seconds, memory = harness(*command, str(out / "first"))
    show("main job, s", seconds, "<= 600")
    show("main job, GB", memory, "< 4")
    show("the same command again, s", harness(*command, str(out / "first"))[0], "< 15")
    show("again, into a new folder, s", harness(*command, str(out / "second"))[0], "< 15")


def time_planner(out: Path, suite: str, data: str) -> None:
    from tkg.core.examples import Question
    from tkg.harness.run.data import prepare_data
    from tkg.harness.run.models import fitted
    from tkg.harness.run.request import Request, plan_run

    options = "--data", data, "--systems", "planner", "--out", str(out / suite)
    seconds, memory = harness("run", "--suite", suite, *options)
    show("whole run, s", seconds)
    show("whole run, GB", memory, "< 3")
    plan = plan_run(Request(suite, ["planner"], data))
    evaluation = prepare_data(plan).first
    benchmark = evaluation.benchmark
    questions = [Question(example.text) for example in benchmark.splits["test"]]

    planner, fit_seconds = fitted(plan.entries[0], evaluation.training, 0)
    show("fit, s", fit_seconds, "<= 600")
    began = time.perf_counter()
    planner.predict(questions)
    show("batch, questions/s", len(questions) / (time.perf_counter() - began), ">= 500")

    planner, _ = fitted(plan.entries[0], evaluation.training, 0)  # afresh: it remembers no phrase
    times = []
    for question in questions[:300]:
        began = time.perf_counter()
        planner.predict([question])
        times.append(1000 * (time.perf_counter() - began))
    show("one question, median ms", statistics.median(times), "< 50")
    show("one question, 95th percentile ms", statistics.quantiles(times, n=20)[-1], "< 50")
    show("harness ask, whole process, s", harness("ask", questions[0].text, "--data", data)[0])


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("what", choices=["main", "planner"])
    parser.add_argument("--suite", default="multitq")
    parser.add_argument("--data", default="multitq")
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep cache and runs")
    options = parser.parse_args()
    with work_folder(options.keep) as out:
        if options.what == "main":
            time_main_job(out)
        else:
            time_planner(out, options.suite, options.data)


if __name__ == "__main__":
    main()
