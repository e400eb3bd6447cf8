"""Fits a system, or takes it from the cache."""

import json
import time
from pathlib import Path
from typing import Any

from tkg.core.cache import cached_folder, digest
from tkg.core.nn.revisions import revision
from tkg.errors import as_failure
from tkg.harness.tasks.protocols import Training
from tkg.harness.tasks.registry import TASKS
from tkg.harness.values.entry import Entry

_FIT_TIME = "fit-seconds.json"


def system_key(entry: Entry) -> str:
    """With the data and the seed, this decides what a system learns and predicts."""
    spec, settings = entry.spec, entry.settings
    code = spec.implementation, spec.code_digest(), list(map(revision, settings.pretrained()))
    helpers = list(map(system_key, entry.helpers))
    return digest(code, settings.identity(), entry.run.train_fraction, helpers)


def model_key(entry: Entry, training: Training, seed: int) -> str:
    return digest(system_key(entry), training.key, seed)


def fitted(entry: Entry, training: Training, seed: int) -> tuple[Any, float]:
    """The system, and the seconds that fitting it took, now or earlier."""

    def create() -> Any:
        return TASKS[entry.spec.task].create(entry, training.graph, seed)

    def build(folder: Path) -> None:
        given, began, fresh = training.arguments(entry, seed), time.perf_counter(), create()
        fresh.fit(*given)
        fresh.save(folder)
        (folder / _FIT_TIME).write_text(json.dumps(time.perf_counter() - began))

    with as_failure():
        system, seconds = create(), 0.0
        if entry.spec.learns and not hasattr(system, "save"):  # a plugin's, fitted every time
            given, began = training.arguments(entry, seed), time.perf_counter()
            system.fit(*given)
            seconds = time.perf_counter() - began
        elif entry.spec.learns:
            folder = cached_folder("models", model_key(entry, training, seed), build)
            seconds = json.loads((folder / _FIT_TIME).read_text())
            system.load(folder)  # also after fitting, so a first run and a later one cannot differ
    if helpers := {helper.name: fitted(helper, training, seed) for helper in entry.helpers}:
        system.helpers = {name: helper for name, (helper, _) in helpers.items()}
    return system, seconds + sum(its_seconds for _, its_seconds in helpers.values())
