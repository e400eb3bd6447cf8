"""Scores and times the forecasters, and prints each figure beside its target.

    python bench/forecast.py scores --systems ranker --profile quick --data icews14,yago
    python bench/forecast.py imr       # queries a second at the paper's sizes
    python bench/forecast.py command   # a repeated `harness forecast`, as a whole process

Run it on an idle machine.
"""

import argparse
import json
import statistics
import time
from pathlib import Path

from timing import harness, show, work_folder

DATA = "icews14", "icews14s", "icews18", "wiki", "yago"
TARGETS = {  # MRR × 100, and seconds for fit and test
    ("ranker", "full"): ((49.0, 49.0, 37.0, 83.5, 92.5), (2700,) * 5),
    ("ranker", "quick"): ((47.5, 47.0, 35.5, 82.4, 92.0), (90, 90, 300, 90, 90)),
    ("imr", "quick"): ((43.0, None, 31.0, 79.5, 89.5), (1800, 1800, 3600, 1800, 1800)),
}
AUTHORS_RATES = {"trains": 6, "ranks": 13}  # queries a second of IMR's own code, on two cores


def score(out: Path, system: str, profile: str, data: str) -> None:
    folder = out / f"{system}-{profile}-{data}"
    options = "--systems", system, "--profile", profile, "--data", data, "--out", folder
    seconds, memory = harness("run", "--suite", "forecast", *options)
    rows = {row["slice"]: row for row in json.loads((folder / "results.json").read_text())["rows"]}
    metrics = " ".join(
        f"{name} {100 * value:.2f}" for name, value in rows["all"]["metrics"].items()
    )
    unseen = 100 * rows["fact=unseen"]["metrics"]["mrr"]
    targets = [
        each[DATA.index(data)] for each in TARGETS.get((system, profile), ()) if data in DATA
    ]
    print(
        f"{system} {profile} {data}: {metrics}, unseen {unseen:.2f}; fit and test "
        f"{sum(rows['all']['seconds'].values()):.0f} s, process {seconds:.0f} s, {memory:.1f} GB"
        + (f"; targets {targets[0]} and {targets[1]} s" if targets else ""),
        flush=True,
    )


def time_imr(queries: int) -> None:
    from tkg.benchmarks.sources import find_source
    from tkg.core import registry
    from tkg.core.ranks import Edges, Evaluator
    from tkg.harness.run.request import settings_for

    timeline = find_source("icews14").timeline()
    settings = settings_for("imr", "full", {"max_queries": queries, "schedule.epochs": 1})
    system, began = registry.system("imr").create(settings, 0), time.perf_counter()
    system.fit(*timeline.training_data(timeline.begins("test")))
    rates = {"trains": queries / (time.perf_counter() - began)}
    asked = Edges.of(timeline.graph, timeline.splits["valid"][: queries // 2])
    began = time.perf_counter()
    Evaluator(timeline.graph).rank(system.score, asked)
    rates["ranks"] = queries / (time.perf_counter() - began)
    for (what, rate), target in zip(rates.items(), (10, 50), strict=True):
        show(f"imr {what}, queries/s", rate)
        show("  times its authors' code", rate / AUTHORS_RATES[what], f">= {target}")


def time_command(systems: list[str]) -> None:
    for system in systems:
        command = "forecast", "John Kerry", "Make a visit", "--at", "2014-11-11", "--system", system
        show(f"{system}: first use, s", harness(*command)[0])
        show(
            f"{system}: again, s", statistics.median(harness(*command)[0] for _ in range(3)), "<= 3"
        )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("what", choices=["scores", "imr", "command"])
    parser.add_argument("--systems", default="recurrency,ranker,imr")
    parser.add_argument("--profile", default="quick")
    parser.add_argument("--data", default=",".join(DATA))
    parser.add_argument("--keep", type=Path, help="a folder in which to keep cache and runs")
    options = parser.parse_args()
    with work_folder(options.keep) as out:
        systems = options.systems.split(",")
        if options.what == "imr":
            time_imr(queries=10_240)
        elif options.what == "command":
            time_command(systems)
        for system in systems if options.what == "scores" else ():
            for data in options.data.split(","):
                score(out, system, options.profile, data)


if __name__ == "__main__":
    main()
