"""The jobs of a run, each with the way to compute it."""

import gc
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import Any, NamedTuple

from tkg.core.cache import code_digest, digest
from tkg.core.progress import say
from tkg.errors import HarnessError
from tkg.harness.data import RunData
from tkg.harness.models import model_key
from tkg.harness.outcome import Outcome
from tkg.harness.request import Entry, RunPlan
from tkg.harness.store import Job


class Task(NamedTuple):
    job: Job
    compute: Callable[[], Outcome]
    entry: Entry | None = None  # None for shortcuts and given predictions, which fit nothing
    signature: str = ""  # of the data, the settings and the code, for a worker to compare


def describe(data: RunData) -> dict[str, Any]:
    return {"name": data.name, "version": data.card.version, "fingerprint": data.card.fingerprint}


def tasks_of(plan: RunPlan, variants: Mapping[str, RunData]) -> Iterator[Task]:
    """`variants` is as `data_of_variants` gives it."""
    first = next(iter(variants.values()))

    def job(system: str, data: RunData, seed: int, variant: str = "", label: str = "") -> Job:
        other = None if describe(data) == describe(first) else describe(data)
        return Job(system=system, variant=variant, label=label, seed=seed, benchmark=other)

    for path in plan.request.predictions:
        given = job(path.stem, first, plan.seeds[0], "given predictions")
        yield Task(given, cache(partial(first.jobs.score_file, path)))  # it is checked, then stored
    for seed in plan.seeds:
        for key, data in variants.items():
            entries = [entry for entry in plan.entries if entry.run.data_key == key]
            label = entries[0].label if len(variants) > 1 else ""
            for name, compute in data.jobs.yardsticks.items():
                yield Task(job(name, data, seed, label, label), compute)
            for entry in entries:
                own = job(entry.name, data, seed, entry.variant, entry.label)
                signature = digest(model_key(entry, data.card.fingerprint, seed), code_digest("."))
                yield Task(own, partial(data.jobs.run_system, entry, seed), entry, signature)


def attempt(task: Task) -> Outcome | str:
    """The outcome, or why there is none."""
    say(f"Running {task.job.title}, seed {task.job.seed}")
    try:
        return task.compute()
    except HarnessError as error:
        return str(error)
    finally:
        gc.collect()  # models hold reference cycles, and the next one needs the memory
