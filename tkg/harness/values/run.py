"""A run as it is stored: what was asked for, and what has been done."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tkg.benchmarks.benchmark import Figure
from tkg.core.registry import TaskName
from tkg.harness.values.job import GIVEN, Job
from tkg.harness.values.outcome import Record

FORMAT = 2  # of `run.json`

Published = dict[str, dict[str, float]]  # system → metric → value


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
    jobs: list[Job] = []
    failures: dict[str, str] = {}  # title → why it gave no predictions

    @property
    def task(self) -> TaskName:
        return self.config.get("task", "qa")

    def benchmark_of(self, job: Job) -> dict[str, Any]:
        """Its name, version and fingerprint, and any protocol other than the default."""
        return job.benchmark or self.config["benchmark"]

    def missing(self) -> dict[str, list[int]]:
        """By title, the seeds that have no predictions."""
        done, seeds = {(job.title, job.seed) for job in self.jobs}, self.config["seeds"]
        given = {job.title for job in self.jobs if job.variant == GIVEN}
        titles = (title for title in self.config["systems"] if title not in given)
        found = {title: [seed for seed in seeds if (title, seed) not in done] for title in titles}
        return {title: own for title, own in found.items() if own}

    def problems(self) -> list[str]:
        """A sentence for each reason why the run is unfinished."""
        found = {title: f"{title} failed: {why}" for title, why in self.failures.items()}
        for job in self.jobs:
            if job.is_incomplete:
                counted = f"{job.errors:,} of its examples failed, and score 0. {job.cause}"
                found.setdefault(job.title, f"{job.title} is incomplete: {counted}".strip())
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

    @property
    def headline(self) -> str:
        return self.metrics[0]


@dataclass(frozen=True)
class StoredRun:
    path: Path
    info: RunInfo
    scoring: Scoring
    predictions: list[tuple[Job, list[Record]]]
