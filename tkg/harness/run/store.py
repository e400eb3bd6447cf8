"""A run's folder: `run.json` and `predictions/`."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tkg.core.cache import digest, write_atomically
from tkg.core.progress import say
from tkg.errors import HarnessError
from tkg.harness.run.extending import extended
from tkg.harness.run.manifests import read_manifest
from tkg.harness.run.migrations import migrated
from tkg.harness.tasks.own_metrics import metric_name, with_metrics
from tkg.harness.tasks.registry import TASKS
from tkg.harness.values.job import Job
from tkg.harness.values.outcome import Outcome, Record
from tkg.harness.values.run import FORMAT, RunInfo, Scoring, StoredRun

RUNS = Path("runs")  # where a run goes by default

_REPORTED = "results.json", "report.html"
_OUR_FILES = "predictions", "superseded", "plots", *_REPORTED


class RunFolder:
    def __init__(self, path: Path, info: RunInfo) -> None:
        self.path, self.info = path, info

    @classmethod
    def open(cls, path: Path) -> RunFolder:
        info = read_manifest(RunInfo, path / "run.json", FORMAT, "not a run folder")
        return cls(path, migrated(info))

    @classmethod
    def start(cls, path: Path, info: RunInfo) -> RunFolder:
        """Resume or extend the run in a folder, or begin one. Anything else there is left alone."""
        folder = cls(path, info)
        if (path / "run.json").exists():
            folder._take_over(cls.open(path))
        elif taken := [name for name in _OUR_FILES if (path / name).exists()]:
            raise HarnessError(
                f"{path} already has {taken[0]} but is no run. Choose another --out."
            )
        folder._update()
        return folder

    def is_done(self, job: Job) -> bool:
        """A file that is missing or cut off counts as not done."""
        return any(
            (own.file, own.key, own.errors) == (job.file, job.key, 0) and self._is_whole(own)
            for own in self.info.jobs
        )

    def add(self, job: Job, outcome: Outcome | str) -> None:
        """With its outcome, or why it has none."""
        if isinstance(outcome, str):
            self._update(failures=self.info.failures | {job.entry_id: outcome})
            return
        about = {"system": job.system, "variant": job.variant, "seed": job.seed}
        about["fingerprint"] = self.info.benchmark_of(job)["fingerprint"]
        text = "".join(json.dumps(about | record) + "\n" for record in outcome.records)
        write_atomically(self._file(job), text)
        errors = outcome.errors
        # The text is ASCII, so its length is its size.
        result = {"seconds": outcome.seconds, "device": outcome.device, "bytes": len(text)}
        job = job.model_copy(update=result | {"errors": len(errors), "cause": "".join(errors[:1])})
        self._update(jobs=[*(other for other in self.info.jobs if other.file != job.file), job])
        if len(errors) == len(outcome.records):
            self.add(job, f"Every example failed. {job.cause}")

    def read(self, metrics: Iterable[str] = ()) -> StoredRun:
        """With the run's own metrics, and any others that are named."""
        scoring = with_metrics(TASKS[self.info.task].scoring, metrics)
        predictions = [(job, self._records(job)) for job in self.info.jobs]
        for name in self.info.config.get("metrics", ()):
            if metric_name(name) not in scoring.metrics:
                try:
                    scoring = _tried(with_metrics(scoring, [name]), predictions)
                except HarnessError as error:  # a run opens also where its plugins fail
                    say(f"The metric {metric_name(name)} is left out. {error}")
        return StoredRun(self.path, self.info, scoring, predictions)

    def _take_over(self, earlier: RunFolder) -> None:
        old = earlier.info
        plain = [job.model_copy(update={"stored_as": None}) for job in old.jobs]
        try:
            self.info = extended(old.model_copy(update={"jobs": plain}), self.info)
        except HarnessError as error:
            raise HarnessError(f"{self.path} {error}. Choose another --out.") from error
        for stored, job in zip(old.jobs, plain, strict=True):
            if not self._file(stored).exists():
                continue
            if job in self.info.jobs:
                self._file(stored).replace(self._file(job))
                continue
            aside = self.path / "superseded" / (job.key or digest(old.created))
            aside.mkdir(parents=True, exist_ok=True)
            self._file(stored).move_into(aside)
            say(f"{job.entry_id} has changed since it ran. Its earlier predictions are in {aside}.")
        asked = {job.entry_id for job in self.info.planned}
        for left in old.missing().keys() - asked:
            say(f"{left} was never finished, and this command leaves it out of the run.")
        for name in _REPORTED:  # they are made again, and must not outlive what they report
            (self.path / name).unlink(missing_ok=True)

    def _update(self, **changes: Any) -> None:
        self.info = self.info.model_copy(update=changes)
        write_atomically(self.path / "run.json", self.info.model_dump_json(indent=1))

    def _file(self, job: Job) -> Path:
        return self.path / "predictions" / job.file

    def _is_whole(self, job: Job) -> bool:
        return self._file(job).exists() and job.bytes in (None, self._file(job).stat().st_size)

    def _records(self, job: Job) -> list[Record]:
        path = self._file(job)
        if not self._is_whole(job):
            raise HarnessError(f"{path} is missing or damaged. Repeat the run to make it again.")
        try:
            with path.open(encoding="utf-8") as lines:
                return list(map(json.loads, lines))
        except ValueError as error:
            raise HarnessError(f"{path} is damaged. Delete it and repeat the run.") from error


def _tried(scoring: Scoring, predictions: list[tuple[Job, list[Record]]]) -> Scoring:
    for _, records in predictions:
        for record in records:
            scoring.score(record)
    return scoring
