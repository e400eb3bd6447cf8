"""The rows and paired tests of `results.json`, computed from stored predictions alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from tkg.harness.scoring import ALL, LLM_SUBSET, MAIN_METRICS, TOKENS, Scored, require_same_examples
from tkg.harness.statistics import bootstrap_intervals, holm, paired_p_value
from tkg.harness.store import FORMAT, RunFolder, RunInfo

Row = dict[str, Any]


@dataclass(frozen=True)
class Results:
    rows: list[Row]
    comparisons: list[Row]
    systems: list[Scored]  # one per system: its only seed, or the average of its seeds

    def as_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "rows": self.rows, "comparisons": self.comparisons}

    def by_benchmark(self) -> list[Results]:
        """One part for each set of examples. Only variants can make more than one."""
        groups: dict[str, list[Scored]] = defaultdict(list)
        for system in self.systems:
            groups[str(system.job.benchmark)].append(system)
        return [replace(self, systems=systems) for systems in groups.values()]

    def row(self, system: Scored, slice_: str) -> Row | None:
        key = system.job.title, system.seed, slice_
        return next((r for r in self.rows if (r["title"], r["seed"], r["slice"]) == key), None)


def scored_jobs(folder: RunFolder) -> list[Scored]:
    order = list(folder.info.config["systems"])
    jobs = sorted(folder.info.jobs, key=lambda j: (_position(order, j.title), j.title, j.seed))
    return [Scored.of(job, folder.records(job)) for job in jobs]


def results_of(scored: list[Scored], info: RunInfo) -> Results:
    config, metrics = info.config, MAIN_METRICS[info.task]
    by_system: dict[str, list[Scored]] = defaultdict(list)
    for entry in scored:
        by_system[entry.job.title].append(entry)
    rows, systems = [], []
    for seeds in by_system.values():
        entries = [*seeds, Scored.averaged(seeds)] if len(seeds) > 1 else seeds
        systems.append(entries[-1])
        for entry in entries:
            rows += [
                _row(entry, name, info)
                for name, members in entry.slices.items()
                if members and (name != LLM_SUBSET or config["llm_systems"])
            ]
    return Results(rows, _comparisons(systems, metrics[0]), systems)


def compare(one: Scored, other: Scored, metric: str) -> Row:
    """A paired test on one metric, on the LLM subset where either system answered only that."""
    slice_ = ALL if len(one.records) == len(other.records) else LLM_SUBSET
    ours, theirs = one.slices[slice_], other.slices[slice_]
    require_same_examples([one.records[i] for i in ours], [other.records[i] for i in theirs])
    differences = one.columns[metric][ours] - other.columns[metric][theirs]
    if differences.mean() < 0:
        return compare(other, one, metric)
    clusters = one.clusters(ours)
    return {
        "better": one.job.title,
        "worse": other.job.title,
        "metric": metric,
        "slice": slice_,
        "n": len(ours),
        "difference": float(differences.mean()),
        "interval": bootstrap_intervals(differences[:, None], clusters)[0],
        "p": paired_p_value(differences, clusters),
    }


def _position(order: list[str], system: str) -> int:
    return order.index(system) if system in order else len(order)


def _row(entry: Scored, slice_: str, info: RunInfo) -> Row:
    members, metrics = entry.slices[slice_], MAIN_METRICS[info.task]
    means = {name: float(column[members].mean()) for name, column in entry.columns.items()}
    main = np.column_stack([entry.columns[name][members] for name in metrics])
    intervals = bootstrap_intervals(main, entry.clusters(members))
    answers_given = means.pop("answers_given", None)  # a count, where metrics are fractions
    tokens = {name.removesuffix("_tokens"): means.pop(name) for name in TOKENS if name in means}
    return {
        "system": entry.job.system,
        "variant": entry.job.variant,
        "benchmark": info.benchmark_of(entry.job)["name"],
        "split": info.config["split"],
        "seed": entry.seed,
        "slice": slice_,
        "n": len(members),
        "errors": int(entry.errors[members].sum()),
        "metrics": means,
        "intervals": dict(zip(metrics, intervals, strict=True)),
        "answers_given": answers_given,
        "tokens": tokens,  # the mean per example
        "seconds": entry.seconds,
        "fingerprint": info.benchmark_of(entry.job)["fingerprint"],
        "title": entry.job.title,
    } | ({"sd": _spread(entry.seeds, members, metrics)} if entry.seeds else {})


def _spread(seeds: Sequence[Scored], members: list[int], metrics: Sequence[str]) -> Row:
    """The sample standard deviation of each metric over seeds."""
    return {
        name: float(np.std([seed.columns[name][members].mean() for seed in seeds], ddof=1))
        for name in metrics
    }


def _are_comparable(one: Scored, other: Scored) -> bool:
    return one.job.benchmark == other.job.benchmark


def _comparisons(systems: list[Scored], metric: str) -> list[Row]:
    pairs = (pair for pair in combinations(systems, 2) if _are_comparable(*pair))
    tests = [compare(one, other, metric) for one, other in pairs]
    adjusted = holm([test["p"] for test in tests])
    return [test | {"p_holm": p} for test, p in zip(tests, adjusted, strict=True)]
