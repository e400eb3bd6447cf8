"""The rows and paired tests of `results.json`, computed from stored predictions alone."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from tkg.harness.report.scored import (
    ALL,
    LLM_SUBSET,
    TOKENS,
    Scored,
    answers_of,
    require_same_examples,
)
from tkg.harness.report.statistics import Clusters, holm
from tkg.harness.values.run import RunInfo, Scoring, StoredRun

Row = dict[str, Any]


@dataclass(frozen=True)
class Results:
    info: RunInfo
    scoring: Scoring
    systems: list[Scored]  # one per system: its only seed, or the average of its seeds
    absent: dict[str, str]  # the titles without any predictions: "failed" or "unfinished"
    has_subset: bool  # that only LLMs answer

    @property
    def benchmark(self) -> dict[str, Any]:
        """Of the first system."""
        return self.systems[0].benchmark if self.systems else self.info.config["benchmark"]

    @cached_property
    def rows(self) -> list[Row]:
        return [
            self._row(entry, name)
            for system in self.systems
            for entry in (*system.seeds, system)
            for name, members in entry.slices.items()
            if members and (name != LLM_SUBSET or self.has_subset)
        ]

    @cached_property
    def comparisons(self) -> list[Row]:
        """An incomplete system has none: they would test its failures, and not its answers."""
        tests = [
            self.compare(*pair)
            for part in self.by_benchmark()
            for pair in combinations((s for s in part.systems if not s.is_incomplete), 2)
        ]
        adjusted = holm([test["p"] for test in tests])
        return [test | {"p_holm": p} for test, p in zip(tests, adjusted, strict=True)]

    def by_benchmark(self) -> list[Results]:
        """One part for each set of examples and protocol. Only variants can make more than one."""
        groups: dict[object, list[Scored]] = defaultdict(list)
        for system in self.systems:
            about = system.benchmark
            groups[about["fingerprint"], *about.get("protocol", ())].append(system)
        if len(groups) == 1:
            return [self]
        return [replace(self, systems=systems) for systems in groups.values()]

    def row(self, system: Scored, slice_: str) -> Row | None:
        return self._rows_by_key.get((system.job.title, system.seed, slice_))

    def compare(self, one: Scored, other: Scored, metric: str = "", slice_: str = "") -> Row:
        """A paired test. By default it is on the LLM subset where either answered only that."""
        metric = metric or self.scoring.headline
        slice_ = slice_ or (ALL if len(one.records) == len(other.records) else LLM_SUBSET)
        ours, theirs = one.slices[slice_], other.slices[slice_]
        require_same_examples([one.records[i] for i in ours], [other.records[i] for i in theirs])
        differences = one.columns[metric][ours] - other.columns[metric][theirs]
        if differences.mean() < 0:
            return self.compare(other, one, metric, slice_)
        return {
            "better": one.job.title,
            "worse": other.job.title,
            "variants": [one.job.variant, other.job.variant],
            "benchmark": one.benchmark["name"],
            "metric": metric,
            "slice": slice_,
            "n": len(ours),
            **self._clusters(one, ours).paired(differences)._asdict(),
        }

    @cached_property
    def _rows_by_key(self) -> dict[tuple[str, int | None, str], Row]:
        return {(row["title"], row["seed"], row["slice"]): row for row in self.rows}

    def _clusters(self, system: Scored, members: list[int]) -> Clusters:
        return Clusters([self.scoring.cluster_of(system.records[i]) for i in members])

    def _row(self, entry: Scored, slice_: str) -> Row:
        members, metrics = entry.slices[slice_], self.scoring.metrics
        columns = {name: column[members] for name, column in entry.columns.items()}
        known = {name: column[~np.isnan(column)] for name, column in columns.items()}
        means = {name: float(column.mean()) for name, column in known.items() if len(column)}
        clusters = self._clusters(entry, members)
        answers_given = means.pop("answers_given", None)  # a count, where metrics are fractions
        tokens = {name.removesuffix("_tokens"): means.pop(name) for name in TOKENS if name in means}
        spread = {
            name: float(
                np.std([seed.columns[name][members].mean() for seed in entry.seeds], ddof=1)
            )
            for name in metrics
            if entry.seeds
        }
        return {
            "system": entry.job.system,
            "variant": entry.job.variant,
            "benchmark": entry.benchmark["name"],
            "split": self.info.config["split"],
            "seed": entry.seed,
            "slice": slice_,
            "n": len(members),
            "errors": int(entry.errors[members].sum()),
            **{
                mark: sum(mark in entry.records[i] for i in members)
                for mark in ("cut_off", "empty")
            },
            "status": "incomplete" if entry.is_incomplete else "complete",
            "metrics": means,
            "intervals": {name: clusters.interval(columns[name]) for name in metrics},
            "clusters": clusters.count,
            "answers_given": answers_given,
            "tokens": tokens,  # the mean per example
            "seconds": entry.seconds,
            "fingerprint": entry.benchmark["fingerprint"],
            "title": entry.job.title,
            "name": entry.name,
        } | ({"sd": spread} if spread else {})


def results_of(run: StoredRun) -> Results:
    info, missing = run.info, run.info.missing()
    by_title: dict[str, list[Scored]] = {title: [] for title in info.config["systems"]}
    for job, records in sorted(run.predictions, key=lambda pair: (pair[0].title, pair[0].seed)):
        scored = Scored.of(job, info.benchmark_of(job), records, run.scoring)
        by_title.setdefault(job.title, []).append(scored)
    systems = [
        _over_seeds(seeds, info, lacks_some=title in missing)
        for title, seeds in by_title.items()
        if seeds
    ]
    absent = {
        title: "failed" if title in info.failures else "unfinished"
        for title, seeds in by_title.items()
        if not seeds and title in missing
    }
    return Results(info, run.scoring, systems, absent, bool(info.config["llm_systems"]))


def _over_seeds(seeds: list[Scored], info: RunInfo, *, lacks_some: bool) -> Scored:
    # Seeds that change no answer are one measurement. Format 1 has a row for each all the same.
    are_copies = info.format > 1 and all(
        answers_of(seed.records) == answers_of(seeds[0].records) for seed in seeds[1:]
    )
    whole = seeds[0] if are_copies or len(seeds) == 1 else Scored.averaged(seeds)
    return replace(whole, is_incomplete=lacks_some or any(seed.is_incomplete for seed in seeds))
