"""Times each command and Python entry point, on generated graphs of two sizes.

    python bench/interfaces.py [--sizes 5000,50000]

`harness serve` and `harness data pull` are left out: they wait for vLLM and the network.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import generated
from timing import harness, work_folder

Cost = tuple[float, float | None]  # seconds, and gigabytes for a whole process
Timings = Iterator[tuple[str, Cost]]
DAY = "2020-12-31"


class Inputs:
    """`size` facts of each kind, and a fifth as many questions."""

    def __init__(self, size: int, folder: Path) -> None:
        (folder / "careers").mkdir(parents=True)
        careers, events = generated.careers(size), generated.events(size)
        rows = generated.questions(careers, size // 5)
        self.size, self.folder, self.careers = size, folder, folder / "careers"
        generated.write(careers, self.careers / "facts.csv")
        self.events = generated.write(events, folder / "events.csv")
        self.file = generated.write_lines(rows, self.careers / "questions.jsonl")
        self.texts = [row["question"] for row in rows]
        distinct = list({row["question"]: row for row in rows}.values())
        self.predictions = generated.write_lines(distinct, folder / "mine.jsonl")
        self.query = events["subject"][0].as_py(), events["relation"][0].as_py()
        self.dump = generated.write_dump(size // 10, folder / "dump.json")
        self.seeds = folder / "seeds.txt"
        self.seeds.write_text("Q1\n")


def commands(given: Inputs) -> Timings:
    out, careers, events = given.folder, ("--data", given.careers), ("--data", given.events)
    ask = "ask", given.texts[0], *careers
    forecast = "forecast", *given.query, "--at", DAY, *events
    qa = "run", "--suite", "qa", *careers
    dump = "--dump", given.dump, "--seeds", given.seeds, "--rounds", 6
    size = "--set", f"benchmark.size={given.size // 5}"
    for name, arguments in {
        "ls": ["ls"],
        "data check": ["data", "check", *careers],
        "data export": ["data", "export", *careers, "--out", out / "export"],
        "build graph --dump": ["build", "graph", *dump, "--out", out / "graph"],
        "build questions": ["build", "questions", *careers, *size, "--out", out / "built"],
        "ask, fitting": ask,
        "ask, again": ask,
        "ask --file": ["ask", "--file", given.file, *careers, "--json"],
        "run --systems planner, fitted": [*qa, "--systems", "planner", "--out", out / "qa"],
        "run --predictions": [*qa, "--predictions", given.predictions, "--out", out / "mine"],
        "report": ["report", out / "qa"],
        "report, two runs as CSV": ["report", out / "qa", out / "mine", "--format", "csv"],
        "forecast, fitting": forecast,
        "forecast, again": forecast,
        "run --suite forecast": ["run", "--suite", "forecast", *events, "--out", out / "forecast"],
        "audit --systems ranker": ["audit", "--systems", "ranker", *events],
        "mcp, start and stop": ["mcp", *careers],
    }.items():
        yield f"harness {name}", harness(*arguments)
    yield "harness chat, 20 turns", harness("chat", *careers, typed="\n".join(given.texts[:20]))


def python_calls(given: Inputs) -> Timings:
    """In one process, with the models that the commands left in the cache."""
    import evaluate

    from tkg import api

    answerer, forecaster = api.fit("planner", given.careers), api.fit("ranker", given.events)
    metric, answers = evaluate.load(api.metric("answers")), [[text] for text in given.texts]
    saved, run = given.folder / "model", given.folder / "api"
    calls: dict[str, Callable[[], Any]] = {
        "load_graph, cached": partial(api.load_graph, given.events),
        "fit, cached": partial(api.fit, "planner", given.careers),
        "run, cached": partial(api.run, "qa", "planner", given.careers, out=run),
        "Model.ask, all questions": partial(answerer.ask, *given.texts),
        "Model.ask, one": partial(answerer.ask, given.texts[0]),
        "Model.forecast, first": partial(forecaster.forecast, *given.query, DAY),
        "Model.forecast, again": partial(forecaster.forecast, *given.query, DAY),
        "Model.save": partial(answerer.save, saved),
        "load": partial(api.load, saved),
        "metric, all questions": partial(metric.compute, predictions=answers, references=answers),
    }
    for name, call in calls.items():
        began = time.perf_counter()
        call()
        yield name, (time.perf_counter() - began, None)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--sizes", default="5000,50000")
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep what is made")
    options = parser.parse_args()
    with work_folder(options.keep) as out:
        inputs = [Inputs(int(size), out / size) for size in options.sizes.split(",")]
        print(" " * 40, *(f"{given.size:>13,} facts" for given in inputs))
        for timings in (commands, python_calls):
            for row in zip(*map(timings, inputs), strict=True):
                cells = (f"{s:>8.2f} s {f'{gb:.2f} GB' if gb else '':>8}" for _, (s, gb) in row)
                print(f"{row[0][0]:<40}", *cells, flush=True)


if __name__ == "__main__":
    main()
