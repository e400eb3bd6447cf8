"""What `run.json` says of a run before any job is done."""

import json
import os
import platform
import re
from datetime import UTC, datetime
from importlib.metadata import distributions
from typing import Any

import tkg
from tkg.core import registry
from tkg.core.cache import file_digest
from tkg.core.nn.revisions import revision
from tkg.harness.run.data import RunData
from tkg.harness.run.jobs import describe
from tkg.harness.run.request import RunPlan
from tkg.harness.values.entry import Entry
from tkg.harness.values.run import Published, RunInfo

_LIBRARIES = (
    *("numpy", "numba", "torch", "transformers", "tokenizers", "datasets", "langchain-core"),
    *("lightgbm", "faiss-cpu", "faiss-gpu"),
)


def info_for(plan: RunPlan, data: RunData) -> RunInfo:
    return RunInfo(
        config=json.loads(json.dumps(_config(plan, data))),
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        versions=_versions(plan),
        hardware={"platform": platform.platform(), "cpus": os.process_cpu_count()},
        notes=list(dict.fromkeys(_notes(plan, data))),
        figures=data.first.card.figures,
        published=_published(plan, data.first.name),
        study=plan.suite.study,
        study_slice=plan.suite.study_slice,
        failures=plan.failures,
    )


def _config(plan: RunPlan, data: RunData) -> dict[str, Any]:
    request = plan.request
    first, *others = map(describe, data.evaluations.values())
    given = {path.stem: {"sha256": file_digest(path)} for path in request.predictions}
    systems = {entry.title: _identity(entry) for entry in plan.entries}
    return {
        "suite": plan.suite_name,
        "benchmark": first,
        "profile": request.profile,
        "split": request.split,
        "limit": request.limit,
        "seeds": plan.seeds,
        "llm_subset": plan.settings.llm_subset,
        "systems": given | systems | {name: {} for name in plan.failures},
        "llm_systems": sorted(entry.title for entry in plan.entries if entry.spec.uses_llm),
        **plan.task.protocol(plan.settings),
    } | ({"other_benchmarks": others} if others else {})


def _identity(entry: Entry) -> dict[str, Any]:
    share = {"train_fraction": entry.run.train_fraction} if entry.run.train_fraction < 1 else {}
    helpers = {helper.name: _identity(helper) for helper in entry.helpers}
    return entry.settings.identity() | helpers | share


def _versions(plan: RunPlan) -> dict[str, str]:
    """These explain a figure that differs between two runs of one command."""
    entries = [each for entry in plan.entries for each in (entry, *entry.helpers)]
    return (
        {"tkg-harness": tkg.__version__, "python": platform.python_version()}
        | {name: found.version for name in _LIBRARIES for found in distributions(name=name)}
        | {name: revision(name) for entry in entries for name in entry.settings.pretrained()}
    )


def _notes(plan: RunPlan, data: RunData) -> list[str]:
    suite = plan.suite
    return [
        *data.notes,
        *suite.notes,
        *(note for entry in plan.entries for note in entry.settings.notes()),
        *(suite.notes_if[entry.name] for entry in plan.entries if entry.name in suite.notes_if),
        *(yardstick.note for yardstick in data.first.yardsticks.values()),
        *(
            f"{file.stem} was made elsewhere, so what its system saw has not been checked."
            for file in plan.request.predictions
        ),
    ]


def _published(plan: RunPlan, data: str) -> Published:
    """Without the figures of our systems that are not in the run, unless one is the best."""
    published, metric = plan.suite.published, plan.task.scoring.headline
    if plan.request.split == "test" and not plan.settings.labels():
        published = published | plan.suite.published_on.get(data, {})
    absent = set(registry.systems()) - {entry.name for entry in plan.entries}
    best = max(published, key=lambda name: published[name].get(metric, 0), default="")
    return {
        n: s for n, s in published.items() if n == best or re.split(r", | \(", n)[0] not in absent
    }
