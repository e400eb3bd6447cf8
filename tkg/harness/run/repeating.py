"""`--suite RUN/run.json`: the commands that made a run, to be given again."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from tkg.core import plugins
from tkg.errors import HarnessError
from tkg.harness.run.extending import differences
from tkg.harness.run.request import Request, RunPlan
from tkg.harness.run.suites import located
from tkg.harness.values.job import GIVEN
from tkg.harness.values.run import RunInfo

_FIXED = "systems", "profile", "limit", "split", "seeds", "predictions"


def command_of(plan: RunPlan) -> dict[str, Any]:
    """With its suite spelled out and its paths absolute, so that it holds from anywhere."""
    request, here = plan.request, Path()
    command = replace(
        request,
        suite=plan.suite_name,
        spelled_out=plan.suite.model_dump(mode="json", exclude_defaults=True),
        systems=request.systems and [plugins.absolute(name, here) for name in request.systems],
        data=request.data and [located(name, here) for name in plan.data_sets if name],
    )
    files = [str(path.resolve()) for path in request.predictions]
    return asdict(command) | {"predictions": files, "out": None, "scheduler": None}


def repeated(info: RunInfo, request: Request) -> list[Request]:
    """The new request may say where the data and the LLM are now, and where to run."""
    plain = Request(request.suite)
    if given := [
        key for key in _FIXED if (getattr(request, key) or None) != (getattr(plain, key) or None)
    ]:
        raise HarnessError(f"--{given[0]} does not go with a run.json, which is repeated as it is.")
    places = ("data", "llm", "model", "out", "scheduler")
    moved = {key: value for key in places if (value := getattr(request, key))}
    return [
        replace(
            stored := Request(**command | moved),
            settings=stored.settings | request.settings,
            predictions=list(map(Path, stored.predictions)),
        )
        for command in info.commands or [_guessed(info)]
    ]


def require_same(stored: RunInfo, again: RunInfo) -> None:
    if changed := differences(stored.config, again.config):
        raise HarnessError(
            f"The run cannot be repeated, since its {', '.join(changed)} would differ. Give the "
            "--data, --llm or --set that it had."
        )


def _guessed(info: RunInfo) -> dict[str, Any]:
    """Format 1 kept no command. What its config does not tell, the user must give again."""
    config = info.config
    own = (job for job in info.jobs if job.title in config["systems"] and job.variant != GIVEN)
    is_built = config["benchmark"]["name"].startswith("mul2q")
    return {key: config[key] for key in ("suite", "profile", "limit", "split", "seeds")} | {
        "systems": list(dict.fromkeys(job.system for job in own)),
        "data": None if is_built else config["benchmark"]["name"],
        "settings": {
            key: config[key] for key in ("llm_subset", "filter", "steps") if key in config
        },
    }
