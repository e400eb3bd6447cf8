"""Fits a system on a benchmark, or takes it from the cache."""

import json
import time
from pathlib import Path

from tkg.benchmarks.given import PRACTICE
from tkg.benchmarks.storage import StoredBenchmark
from tkg.core.cache import cached_folder, digest
from tkg.core.protocols import Answerer
from tkg.errors import HarnessError
from tkg.harness.request import Entry

_FIT_TIME = "fit-seconds.json"


def model_key(entry: Entry, benchmark: StoredBenchmark, seed: int) -> str:
    spec, card = entry.spec, benchmark.card
    settings = entry.settings.identity()
    return digest(spec.implementation, spec.code_digest(), settings, card.training_key, seed)


def fitted(entry: Entry, benchmark: StoredBenchmark, seed: int) -> tuple[Answerer, float]:
    """The system, and the seconds that fitting it took, now or earlier."""

    def create() -> Answerer:
        return entry.spec.create(entry.settings, benchmark.graph, seed)

    def build(folder: Path) -> None:
        splits = benchmark.splits
        train = splits["train"] or splits.get(PRACTICE)
        if not train:
            raise HarnessError("There are no training questions, and the graph gives none.")
        began, system = time.perf_counter(), create()
        system.fit(train, splits["valid"])
        system.save(folder)
        (folder / _FIT_TIME).write_text(json.dumps(time.perf_counter() - began))

    if not entry.spec.learns:
        return create(), 0.0
    folder = cached_folder("models", model_key(entry, benchmark, seed), build)
    system = create()
    system.load(folder)  # also after fitting, so a first run and a later one cannot differ
    return system, json.loads((folder / _FIT_TIME).read_text())
