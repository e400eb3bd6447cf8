"""Fits a system on a benchmark, or takes it from the cache."""

import json
import random
import time
from collections.abc import Callable
from math import ceil
from pathlib import Path
from typing import Any

from tkg.benchmarks.benchmark import PRACTICE
from tkg.benchmarks.forecast.timeline import Timeline
from tkg.benchmarks.storage import StoredBenchmark
from tkg.core.cache import cached_folder, digest, folder_stamps
from tkg.core.examples import Example
from tkg.core.protocols import Answerer, Forecaster
from tkg.errors import HarnessError
from tkg.graph.times import Time
from tkg.harness.request import Entry

_FIT_TIME = "fit-seconds.json"


def model_key(entry: Entry, training_key: str, seed: int) -> str:
    spec, settings = entry.spec, entry.settings.identity()
    helpers = [model_key(helper, training_key, seed) for helper in entry.helpers]
    data = training_key, entry.run.train_fraction, folder_stamps(settings)
    return digest(spec.implementation, spec.code_digest(), settings, data, seed, *helpers)


def fitted(entry: Entry, benchmark: StoredBenchmark, seed: int) -> tuple[Answerer, float]:
    """The system, and the seconds that fitting it took, now or earlier."""

    def questions() -> tuple[object, ...]:
        splits = benchmark.splits
        if train := splits["train"] or splits.get(PRACTICE):
            share = entry.run.train_fraction
            return nested_sample(train, share, seed), nested_sample(splits["valid"], share, seed)
        raise HarnessError("There are no training questions, and the graph gives none.")

    key = model_key(entry, benchmark.card.training_key, seed)
    system, seconds = _fitted(entry, key, (benchmark.graph, seed), questions)
    if helpers := {helper.name: fitted(helper, benchmark, seed) for helper in entry.helpers}:
        system.helpers = {name: helper for name, (helper, _) in helpers.items()}
    return system, seconds + sum(its_seconds for _, its_seconds in helpers.values())


def nested_sample(examples: list[Example], share: float, seed: int) -> list[Example]:
    """For one seed, a smaller share lies inside every larger one."""
    if share == 1:
        return examples
    order = random.Random(seed).sample(range(len(examples)), len(examples))
    return [examples[i] for i in sorted(order[: ceil(share * len(examples))])]


def fitted_forecaster(
    entry: Entry, timeline: Timeline, cut: Time, seed: int
) -> tuple[Forecaster, float]:
    """Likewise, with a model that has met no fact from `cut` on."""
    history, valid_from = timeline.training_data(cut)
    key = model_key(entry, digest(history.fingerprint, valid_from), seed)
    return _fitted(entry, key, (seed,), lambda: (history, valid_from))


def _fitted(
    entry: Entry, key: str, arguments: tuple[object, ...], lessons: Callable[[], tuple[object, ...]]
) -> tuple[Any, float]:
    def create() -> Any:
        return entry.spec.create(entry.settings, *arguments)

    def build(folder: Path) -> None:
        given, began, system = lessons(), time.perf_counter(), create()
        system.fit(*given)
        system.save(folder)
        (folder / _FIT_TIME).write_text(json.dumps(time.perf_counter() - began))

    if not entry.spec.learns:
        return create(), 0.0
    folder = cached_folder("models", key, build)
    system = create()
    system.load(folder)  # also after fitting, so a first run and a later one cannot differ
    return system, json.loads((folder / _FIT_TIME).read_text())
