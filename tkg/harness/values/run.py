"""A run as it is stored: what was asked for, and what has been done."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tkg.benchmarks.benchmark import Figure
from tkg.core.registry import TaskName
from tkg.harness.values.job import Job
from tkg.harness.values.outcome import Record

FORMAT = 2  # of `run.json`

Published = dict[str, dict[str, float]]  # system → metric → value


class DataSet(BaseModel, frozen=True):
    """What differs between the data sets of a run on several."""

    benchmark: dict[str, Any]
    notes: list[str]
    figures: list[Figure]
    published: Published


class RunInfo(BaseModel, frozen=True):
    format: int = FORMAT
    config: dict[str, Any]  # what was asked for: suite, data, systems, seeds, ...
    created: str
    versions: dict[str, str]
    hardware: dict[str, Any]
    notes: list[str]
    figures: list[Figure]
    published: Published
    study: str = ""
    study_slice: str = ""
    data_sets: dict[str, DataSet] = {}
    commands: list[dict[str, Any]] = []  # that made the run, for repeating it
    planned: list[Job] = []
    jobs: list[Job] = []  # those that have predictions
    failures: dict[str, str] = {}  # `Job.entry_id` → why it gave none

    @property
    def task(self) -> TaskName:
        return self.config.get("task", "qa")

    def benchmark_of(self, job: Job) -> dict[str, Any]:
        """Its name, version and fingerprint, and any protocol other than the default."""
        usual = self.data_sets[job.data].benchmark if job.data else self.config["benchmark"]
        return job.benchmark or usual

    def on(self, data: str) -> RunInfo:
        """As if the run were on one of its data sets alone."""

        def own(jobs: list[Job]) -> list[Job]:
            return [job.model_copy(update={"data": ""}) for job in jobs if job.data == data]

        about, asked = self.data_sets[data], [job for job in self.planned if job.data == data]
        update = {
            "config": self.config | {"benchmark": about.benchmark},
            "notes": [*(f"{data}: {note}" for note in about.notes), *self.notes],
            "figures": about.figures,
            "published": about.published,
            "data_sets": {},
            "planned": own(self.planned),
            "jobs": own(self.jobs),
            "failures": {j.title: why for j in asked if (why := self.failures.get(j.entry_id))},
        }
        return self.model_copy(update=update)

    def missing(self) -> dict[str, list[int]]:
        """By `Job.entry_id`, the seeds that have no predictions."""
        done, found = {(job.entry_id, job.seed) for job in self.jobs}, defaultdict(list)
        for job in self.planned:
            if (job.entry_id, job.seed) not in done:
                found[job.entry_id].append(job.seed)
        return dict(found)

    def problems(self) -> list[str]:
        """A sentence for each reason why the run is unfinished."""
        found = {title: f"{title} failed: {why}" for title, why in self.failures.items()}
        for job in self.jobs:
            if job.is_incomplete:
                counted = f"{job.errors:,} of its examples failed, and score 0. {job.cause}"
                found.setdefault(job.entry_id, f"{job.entry_id} is incomplete: {counted}".strip())
        for title, seeds in self.missing().items():
            listed = ", ".join(map(str, seeds))
            found.setdefault(title, f"{title} has not run with seed {listed}.")
        return list(found.values())


@dataclass(frozen=True)
class Scoring:
    """How a task's records are scored, and what its report calls things."""

    metrics: tuple[str, ...]  # systems are compared by the first
    score: Callable[[Record], dict[str, float]]
    cluster_of: Callable[[Record], str]  # examples of one cluster are not independent
    cluster: str
    examples: str
    published_for: str
    protocol: Callable[[dict[str, Any]], str]  # a run's config, in words for a caption

    @property
    def headline(self) -> str:
        return self.metrics[0]


@dataclass(frozen=True)
class StoredRun:
    path: Path
    info: RunInfo
    scoring: Scoring
    predictions: list[tuple[Job, list[Record]]]

    def by_data(self) -> list[StoredRun]:
        """A run for each data set."""

        def on(data: str) -> StoredRun:
            info = self.info.on(data)
            records = [records for job, records in self.predictions if job.data == data]
            return replace(self, info=info, predictions=list(zip(info.jobs, records, strict=True)))

        return list(map(on, self.info.data_sets)) or [self]
