"""Joins what a folder holds with what a new command asks of it."""

from typing import Any

from tkg.errors import HarnessError
from tkg.harness.values.job import Job
from tkg.harness.values.run import RunInfo

_GROWING = "seeds", "llm_systems", "metrics"


def differences(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """Between two configs, apart from the systems, seeds and metrics that only one has."""
    keys = (key for key in old | new if key not in _GROWING)
    names = {"other_benchmarks": "data sets"}
    return [p for key in keys for p in _inside(old.get(key), new.get(key), names.get(key, key))]


def _inside(old: Any, new: Any, path: str) -> list[str]:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return [] if old == new else [path]
    # A setting that only one has comes of a change to the code, which the jobs' keys notice.
    return [found for k in old if k in new for found in _inside(old[k], new[k], f"{path}.{k}")]


def extended(old: RunInfo, new: RunInfo) -> RunInfo:
    """With the earlier jobs whose code, prompts, settings and data are unchanged."""
    if changed := differences(old.config, new.config):
        raise HarnessError(f"holds a run with a different config ({', '.join(changed)})")
    asked = {job.entry_id: job.system_key for job in new.planned}
    keys = {job.file: job.key for job in new.planned}

    def is_current(job: Job) -> bool:
        # Another seed of a system that has changed must not be averaged with the new ones.
        is_same = asked.get(job.entry_id, job.system_key) == job.system_key
        return is_same and keys.get(job.file, job.key) == job.key

    kept = list(filter(is_current, old.jobs))
    done = {job.file for job in kept}
    # The other seeds of a changed system stay owed, so that its row is not taken for whole.
    owed = [
        job.model_copy(update={"stored_as": None})
        for job in old.planned
        if job.entry_id in asked and not job.is_shortcut and job.file not in done
    ]
    planned = list({job.file: job for job in (*kept, *owed, *new.planned)}.values())
    titles = {job.title for job in planned}
    systems = old.config["systems"] | new.config["systems"]
    lists = {key: {*old.config.get(key, ()), *new.config.get(key, ())} for key in _GROWING}
    config = new.config | {key: sorted(values) for key, values in lists.items() if values}
    update = {
        "config": config | {"systems": {t: s for t, s in systems.items() if t in titles}},
        "created": old.created,
        "versions": old.versions | new.versions,
        "commands": [*(each for each in old.commands if each not in new.commands), *new.commands],
        "notes": list(dict.fromkeys([*old.notes * bool(kept), *new.notes])),
        "published": old.published | new.published,
        "data_sets": {
            name: about.model_copy(update={"published": old.on(name).published | about.published})
            for name, about in new.data_sets.items()
        },
        "planned": planned,
        "jobs": kept,
    }
    return new.model_copy(update=update)
