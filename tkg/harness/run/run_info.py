"""What `run.json` says of a run before any job is done."""

import json
import os
import platform
import re
from datetime import UTC, datetime
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import tkg
from tkg.core import plugins, registry
from tkg.core.cache import file_digest
from tkg.core.nn.revisions import revision
from tkg.harness.run.data import RunData
from tkg.harness.run.jobs import describe
from tkg.harness.run.repeating import command_of
from tkg.harness.run.request import RunPlan
from tkg.harness.values.entry import Entry
from tkg.harness.values.job import Job
from tkg.harness.values.run import DataSet, Published, RunInfo

_LIBRARIES = (
    *("numpy", "numba", "torch", "transformers", "tokenizers", "datasets", "langchain-core"),
    *("lightgbm", "faiss-cpu", "faiss-gpu"),
)


def info_for(plan: RunPlan, data_sets: list[RunData], jobs: list[Job]) -> RunInfo:
    first = data_sets[0]
    unloadable = [
        Job(system=name, variant="", seed=seed, data=data.name)
        for data in data_sets
        for name in plan.failures
        for seed in plan.seeds
    ]
    return RunInfo(
        config=json.loads(json.dumps(_config(plan, data_sets))),
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        versions=_versions(plan),
        hardware={"platform": platform.platform(), "cpus": os.process_cpu_count()},
        notes=list(dict.fromkeys(_notes(plan, first))),
        figures=first.first.card.figures,
        published=_published(plan, first.first.name),
        study=plan.suite.study,
        study_slice=plan.suite.study_slice,
        data_sets={data.name: _about(plan, data) for data in data_sets if data.name},
        commands=json.loads(json.dumps([command_of(plan)], default=str)),
        planned=[*jobs, *unloadable],
        failures={job.entry_id: plan.failures[job.system] for job in unloadable},
    )


def _about(plan: RunPlan, data: RunData) -> DataSet:
    return DataSet(
        benchmark=describe(data.first),
        notes=list(dict.fromkeys(data.notes)),
        figures=data.first.card.figures,
        published=_published(plan, data.first.name),
    )


def _config(plan: RunPlan, data_sets: list[RunData]) -> dict[str, Any]:
    request = plan.request
    first, *others = (describe(each) for data in data_sets for each in data.evaluations.values())
    metrics = [plugins.absolute(name, Path()) for name in plan.settings.metrics]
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
    } | {key: own for key, own in (("other_benchmarks", others), ("metrics", metrics)) if own}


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
        *([] if data.name else data.notes),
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
