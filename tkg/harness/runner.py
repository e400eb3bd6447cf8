"""Runs a suite: data, then each system and seed, then the results and the report."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from tkg.core import registry
from tkg.core.cache import cache_root, code_digest, digest, file_digest
from tkg.errors import HarnessError
from tkg.harness.data import RunData, data_of_variants
from tkg.harness.outcome import Outcome
from tkg.harness.report import write_report
from tkg.harness.request import Entry, Request, RunPlan, plan_run
from tkg.harness.results import Results
from tkg.harness.shortcuts import NOTES
from tkg.harness.store import RunFolder
from tkg.harness.suites import Published
from tkg.harness.tasks import Task, attempt, describe, tasks_of


def run(request: Request) -> tuple[RunFolder, Results]:
    """Run or resume. A system that fails is listed in `info.failures`, and the others go on."""
    plan = plan_run(request)
    variants = data_of_variants(plan)
    _check(plan, variants)
    config, tasks = _config(plan, variants), list(tasks_of(plan, variants))
    for task in tasks[: len(request.predictions)]:
        task.compute()  # a faulty file is refused before its run has a folder
    name = config["benchmark"]["name"]
    path = request.out or Path("runs") / f"{name}-{digest(config, code_digest('.'))[:8]}"
    try:
        with FileLock(cache_root() / f"run-{digest(str(path.resolve()))}.lock", timeout=0):
            folder = _start(path, config, plan, list(variants.values()))
            folder.info.failures = {}
            waiting = [task for task in tasks if not folder.is_done(task.job.title, task.job.seed)]
            if request.scheduler:
                from tkg.harness.cluster import run_on_cluster

                _store(folder, run_on_cluster(request, waiting))
            else:
                alive = (task for task in waiting if task.job.title not in folder.info.failures)
                _store(folder, ((task, attempt(task)) for task in alive))
            return folder, write_report(folder)
    except Timeout as error:
        raise HarnessError(f"Another process is writing to {path}.") from error


def _check(plan: RunPlan, variants: Mapping[str, RunData]) -> None:
    split, files = plan.request.split, plan.request.predictions
    for data in variants.values():
        if not data.card.sizes[split]:
            raise HarnessError(f"{data.name} has no {split} questions.")
        if not data.card.has_links and any(entry.gets_gold_links for entry in plan.entries):
            raise HarnessError(f"linking=gold needs gold links, and {data.name} has none.")
    taken = {*registry.systems(), *NOTES}
    for file in files:
        if file.stem in taken:
            raise HarnessError(f"{file} would be shown as {file.stem}, which is taken. Rename it.")
        taken.add(file.stem)
    if files and len(variants) > 1:
        raise HarnessError("--predictions needs a suite whose variants share their questions.")


def _config(plan: RunPlan, variants: Mapping[str, RunData]) -> dict[str, Any]:
    request, settings = plan.request, plan.settings
    first, *others = map(describe, variants.values())
    protocol = {"task": "forecast", "filter": settings.filter, "steps": settings.steps}
    given = {path.stem: {"sha256": file_digest(path)} for path in request.predictions}
    return (
        {
            "suite": plan.suite_name,
            "benchmark": first,
            "profile": request.profile,
            "split": request.split,
            "limit": request.limit,
            "seeds": plan.seeds,
            "llm_subset": settings.llm_subset,
            "systems": given | {entry.title: _identity(entry) for entry in plan.entries},
            "llm_systems": sorted(entry.title for entry in plan.entries if entry.spec.uses_llm),
        }
        | (protocol if plan.suite.task == "forecast" else {})
        | ({"other_benchmarks": others} if others else {})
    )


def _identity(entry: Entry) -> dict[str, Any]:
    share = {"train_fraction": entry.run.train_fraction} if entry.run.train_fraction < 1 else {}
    helpers = {helper.name: _identity(helper) for helper in entry.helpers}
    return entry.settings.identity() | helpers | share


def _start(path: Path, config: dict[str, Any], plan: RunPlan, variants: list[RunData]) -> RunFolder:
    suite, is_test, first = plan.suite, plan.request.split == "test", variants[0]
    notes = [*(note for data in variants for note in data.notes), *suite.notes]
    notes += [note for entry in plan.entries for note in entry.settings.notes()]
    notes += [suite.notes_if[e.name] for e in plan.entries if e.name in suite.notes_if]
    notes += [NOTES[name] for name in first.jobs.yardsticks]
    notes += [
        f"{file.stem} was made elsewhere, so what its system saw has not been checked."
        for file in plan.request.predictions
    ]
    if not is_test and suite.task == "qa":
        notes.append("Trained systems choose their best epoch on these same questions.")
    comparable = is_test and not plan.settings.labels()
    published = suite.published | (suite.published_on.get(first.name, {}) if comparable else {})
    about = {"figures": first.card.figures, "published": _relevant(published, plan)}
    study = {"study": suite.study, "study_slice": suite.study_slice}
    return RunFolder.start(path, config, notes=list(dict.fromkeys(notes)), **about, **study)


def _relevant(published: Published, plan: RunPlan) -> Published:
    """Without the figures of our systems that are not in the run, unless one is the best."""
    absent = set(registry.systems()) - {entry.name for entry in plan.entries}
    best = max(published, key=lambda name: published[name].get("mrr", 0), default="")
    best = best if plan.suite.task == "forecast" else ""
    return {
        n: s for n, s in published.items() if n == best or re.split(r", | \(", n)[0] not in absent
    }


def _store(folder: RunFolder, finished: Iterable[tuple[Task, Outcome | str]]) -> None:
    failures = folder.info.failures
    for (job, *_), outcome in finished:
        if isinstance(outcome, str):
            failures[job.title] = outcome
            continue
        job.seconds, job.errors, job.device = outcome.seconds, outcome.errors, outcome.device
        folder.add(job, outcome.records)
        if outcome.errors == len(outcome.records):
            failures[job.title] = f"Every question failed. {outcome.records[0]['error']}"
    folder.save()
