"""A run's folder: `run.json`, `predictions/`, `results.json` and `report.html`."""

import json
import os
import platform
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel, ValidationError

import tkg
from tkg.benchmarks.benchmark import Figure
from tkg.core.cache import write_atomically
from tkg.core.registry import Task
from tkg.errors import HarnessError
from tkg.harness.records import Record

FORMAT = 1

_OUR_FILES = ("predictions", "plots", "results.json", "report.html")
_LIBRARIES = ("numpy", "numba", "torch", "transformers", "datasets", "langchain-core")


class Job(BaseModel):
    system: str
    variant: str
    seed: int
    seconds: dict[str, float] = {}
    errors: int = 0
    device: str = ""  # where torch ran it, and in which precision
    bytes: int | None = None  # of its predictions
    label: str = ""  # which of the suite's variants this is
    benchmark: dict[str, Any] | None = None  # where a variant has another than the run's first

    @property
    def title(self) -> str:
        return title(self.system, self.label)

    @property
    def file(self) -> str:
        return f"{quote(self.title.replace(', ', '-'), safe='=+')}-seed{self.seed}.jsonl"


def title(system: str, label: str) -> str:
    """What tells an entry from every other in its run."""
    return f"{system}, {label}" if label else system


class RunInfo(BaseModel):
    format: int = FORMAT
    config: dict[str, Any]  # all that decides the numbers: suite, data, systems, seeds, ...
    created: str
    versions: dict[str, str]
    hardware: dict[str, Any]
    notes: list[str]
    figures: list[Figure]
    published: dict[str, dict[str, float]]
    study: str = ""
    study_slice: str = ""
    jobs: list[Job] = []
    failures: dict[str, str] = {}  # system → why it gave no predictions

    @property
    def task(self) -> Task:
        return self.config.get("task", "qa")

    def raise_failures(self) -> None:
        if self.failures:
            raise HarnessError("\n".join(f"{n} failed: {why}" for n, why in self.failures.items()))

    def benchmark_of(self, job: Job) -> dict[str, Any]:
        """Its name, version and fingerprint."""
        return job.benchmark or self.config["benchmark"]


class RunFolder:
    def __init__(self, path: Path, info: RunInfo) -> None:
        self.path, self.info = path, info

    @classmethod
    def open(cls, path: Path) -> RunFolder:
        try:
            info = RunInfo.model_validate_json((path / "run.json").read_bytes())
        except (OSError, ValidationError) as error:
            raise HarnessError(f"{path} is not a run folder: it has no valid run.json.") from error
        if info.format > FORMAT:
            raise HarnessError(f"{path} was written by a newer version of tkg-harness. Upgrade.")
        return cls(path, info)

    @classmethod
    def start(cls, path: Path, config: dict[str, Any], **about: Any) -> RunFolder:
        """Resume the run in a folder, or begin one. Anything else there is left alone."""
        config = json.loads(json.dumps(config))
        if (path / "run.json").exists():
            folder = cls.open(path)
            if changed := _differences(folder.info.config, config):
                raise HarnessError(
                    f"{path} holds a run with a different config ({', '.join(changed)}). "
                    "Choose another --out."
                )
            return folder
        if taken := [name for name in _OUR_FILES if (path / name).exists()]:
            raise HarnessError(
                f"{path} already has {taken[0]} but is no run. Choose another --out."
            )
        versions = {"tkg-harness": tkg.__version__, "python": platform.python_version()}
        info = RunInfo(
            config=config,
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            versions=versions | {name: version(name) for name in _LIBRARIES},
            hardware={"platform": platform.platform(), "cpus": os.cpu_count()},
            **about,
        )
        folder = cls(path, info)
        folder.save()
        return folder

    def is_done(self, title: str, seed: int) -> bool:
        """A file that is missing or cut off counts as not done."""
        return any(
            (job.title, job.seed, job.errors) == (title, seed, 0) and self._is_whole(job)
            for job in self.info.jobs
        )

    def _is_whole(self, job: Job) -> bool:
        path = self.path / "predictions" / job.file
        return path.exists() and job.bytes in (None, path.stat().st_size)

    def add(self, job: Job, records: list[Record]) -> None:
        about = {"system": job.system, "variant": job.variant, "seed": job.seed}
        about["fingerprint"] = self.info.benchmark_of(job)["fingerprint"]
        text = "".join(json.dumps(about | record) + "\n" for record in records)
        write_atomically(self.path / "predictions" / job.file, text)
        job.bytes = len(text)  # it is ASCII
        self.info.jobs = [*(other for other in self.info.jobs if other.file != job.file), job]
        self.save()

    def records(self, job: Job) -> list[Record]:
        path = self.path / "predictions" / job.file
        if not self._is_whole(job):
            raise HarnessError(f"{path} is missing or damaged. Repeat the run to make it again.")
        try:
            with path.open(encoding="utf-8") as lines:
                return list(map(json.loads, lines))
        except ValueError as error:
            raise HarnessError(f"{path} is damaged. Delete it and repeat the run.") from error

    def save(self) -> None:
        write_atomically(self.path / "run.json", self.info.model_dump_json(indent=1))


def _differences(old: Any, new: Any, prefix: str = "") -> list[str]:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return [] if old == new else [prefix.rstrip(".")]
    keys = dict.fromkeys([*old, *new])
    return [d for key in keys for d in _differences(old.get(key), new.get(key), f"{prefix}{key}.")]
