"""The jobs of a run, each with the way to compute it, from the cache where possible."""

import gc
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from tkg.core.cache import cache_root, digest, file_digest, mark_used, write_atomically
from tkg.core.code_keys import code_digest
from tkg.core.progress import say
from tkg.errors import HarnessError, as_failure
from tkg.harness.run.data import RunData
from tkg.harness.run.models import fitted, system_key
from tkg.harness.run.request import RunPlan
from tkg.harness.tasks.protocols import Evaluation
from tkg.harness.values.entry import Entry
from tkg.harness.values.job import GIVEN, Job
from tkg.harness.values.outcome import Outcome


class PlannedJob(NamedTuple):
    job: Job
    compute: Callable[[], Outcome]
    entry: Entry | None = None  # None for shortcuts and given predictions, which fit nothing


def describe(evaluation: Evaluation) -> dict[str, Any]:
    """Scores can be compared only where this is equal."""
    card, labels = evaluation.card, evaluation.selection.settings.labels()
    about = {"name": evaluation.name, "version": card.version, "fingerprint": card.fingerprint}
    return about | ({"protocol": labels} if labels else {})


def jobs_of(plan: RunPlan, data: RunData) -> Iterator[PlannedJob]:
    def job(system: str, on: Evaluation, own_key: str, seed: int, **about: Any) -> Job:
        other = None if describe(on) == describe(data.first) else describe(on)
        keys: dict[str, Any] = {
            "system_key": own_key,
            "key": digest(own_key, seed, _examples_key(on)),
        }
        return Job(system=system, seed=seed, benchmark=other, data=data.name, **keys, **about)

    for path in plan.request.predictions:
        given = job(path.stem, data.first, file_digest(path), plan.seeds[0], variant=GIVEN)
        # It is checked before the run begins, and stored after.
        yield PlannedJob(given, cache(partial(data.first.read_predictions, path)))
    keys = {entry.title: system_key(entry) for entry in plan.entries}
    for seed in plan.seeds:
        for data_key, on in data.evaluations.items():
            entries = [entry for entry in plan.entries if entry.run.data_key == data_key]
            label = entries[0].label if len(data.evaluations) > 1 else ""
            labels = dict.fromkeys(filter(None, [label, *on.selection.settings.labels()]))
            for name, yardstick in on.yardsticks.items() if seed == plan.seeds[0] else ():
                own = job(name, on, name, seed, variant=", ".join(labels), label=label)
                yield PlannedJob(own, partial(_cached, own.key, yardstick.run))
            for entry in entries:
                about = {"variant": entry.variant, "label": entry.label}
                own = job(entry.name, on, keys[entry.title], seed, **about)
                compute = partial(_fit_and_predict, entry, on, seed)
                yield PlannedJob(own, partial(_cached, own.key, compute), entry)


def attempt(planned: PlannedJob, place: str = "") -> Outcome | str:
    """The outcome, or why there is none."""
    say(f"{place}Running {planned.job.entry_id}, seed {planned.job.seed}")
    try:
        with as_failure():
            return planned.compute()
    except HarnessError as error:
        return str(error)
    finally:
        gc.collect()  # models hold reference cycles, and the next one needs the memory


def outcome_file(key: str) -> Path:
    return cache_root() / "predictions" / f"{key}.json"


def _examples_key(evaluation: Evaluation) -> str:
    card, selection = evaluation.card, evaluation.selection
    chosen = selection.split, selection.limit, selection.settings.llm_subset
    code = code_digest(type(evaluation).__module__)
    return digest(card.fingerprint, card.training_key, chosen, selection.settings.labels(), code)


def _fit_and_predict(entry: Entry, evaluation: Evaluation, seed: int) -> Outcome:
    system, seconds = fitted(entry, evaluation.training, seed)
    outcome = evaluation.predict(system, entry)
    return replace(outcome, seconds=outcome.seconds | {"fit": round(seconds, 2)})


def _cached(key: str, compute: Callable[[], Outcome]) -> Outcome:
    mark_used(path := outcome_file(key))
    with suppress(FileNotFoundError, ValueError):  # a cut-off file is made again
        return Outcome(**json.loads(path.read_bytes()))
    outcome = compute()
    if not outcome.errors:  # failed examples are tried again next time
        write_atomically(path, json.dumps(vars(outcome)))
    return outcome
