"""Reads what earlier formats stored, in today's terms. The files are left as they are."""

import re
from typing import Any

from tkg.harness.values.job import Job
from tkg.harness.values.run import RunInfo

# In format 1, `patkgqa` was our extension of the paper's model.
_PATKGQA = re.compile(r"(?:^|(?<=\buses ))patkgqa(?=$|, )")


def current_name(name: str, stored_format: int) -> str:
    """Of a system, alone or in a title or variant."""
    return _PATKGQA.sub("patkgqa-plus", name) if stored_format == 1 else name


def migrated(info: RunInfo) -> RunInfo:
    if info.format > 1:
        return info

    def renamed(by_title: dict[str, Any]) -> dict[str, Any]:
        return {current_name(title, info.format): value for title, value in by_title.items()}

    def current(job: Job) -> Job:
        system, variant = (current_name(name, info.format) for name in (job.system, job.variant))
        stored_as = job.stored_as if system == job.system else job.file
        return job.model_copy(update={"system": system, "variant": variant, "stored_as": stored_as})

    systems, jobs = renamed(info.config["systems"]), list(map(current, info.jobs))
    # It kept no list of planned jobs: every system was to run with every seed.
    done = {(job.title, job.seed) for job in jobs}
    waiting = [
        Job(system=system, label=label, variant=label, seed=seed)
        for title, settings in systems.items()
        for system, _, label in [title.partition(", ")]
        for seed in info.config["seeds"][: 1 if "sha256" in settings else None]
        if (title, seed) not in done
    ]
    update = {"jobs": jobs, "planned": [*jobs, *waiting], "failures": renamed(info.failures)}
    return info.model_copy(update=update | {"config": info.config | {"systems": systems}})
