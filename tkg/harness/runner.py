"""Runs a suite: data, then each system and seed, then the results and the report."""

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from tkg.core import registry
from tkg.core.cache import cache_root, code_digest, digest
from tkg.core.progress import say
from tkg.errors import HarnessError
from tkg.harness.data import RunData, prepare_data
from tkg.harness.outcome import Outcome
from tkg.harness.report import write_report
from tkg.harness.request import Entry, Request, RunPlan, plan_run
from tkg.harness.results import Results
from tkg.harness.shortcuts import NOTES
from tkg.harness.store import Job, RunFolder
from tkg.harness.suites import Published


def run(request: Request) -> tuple[RunFolder, Results]:
    """Run or resume. A system that fails is listed in `info.failures`, and the others go on."""
    plan = plan_run(request)
    data = prepare_data(plan)
    _check(plan, data)
    config = _config(plan, data)
    path = request.out or Path("runs") / f"{data.name}-{digest(config, code_digest('.'))[:8]}"
    try:
        with FileLock(cache_root() / f"run-{digest(str(path.resolve()))}.lock", timeout=0):
            folder = _start(path, config, plan, data)
            _run_jobs(folder, plan, data)
            return folder, write_report(folder)
    except Timeout as error:
        raise HarnessError(f"Another process is writing to {path}.") from error


def _check(plan: RunPlan, data: RunData) -> None:
    card, split = data.card, plan.request.split
    if not card.sizes[split]:
        raise HarnessError(f"{data.name} has no {split} questions.")
    if not card.has_links and any(entry.gets_gold_links for entry in plan.entries):
        raise HarnessError(f"linking=gold needs gold links, and {data.name} has none.")


def _config(plan: RunPlan, data: RunData) -> dict[str, Any]:
    request, card, settings = plan.request, data.card, plan.settings
    protocol = {"task": "forecast", "filter": settings.filter, "steps": settings.steps}
    return {
        "suite": plan.suite_name,
        "benchmark": {"name": data.name, "version": card.version, "fingerprint": card.fingerprint},
        "profile": request.profile,
        "split": request.split,
        "limit": request.limit,
        "seeds": plan.seeds,
        "llm_subset": settings.llm_subset,
        "systems": {entry.title: _identity(entry) for entry in plan.entries},
        "llm_systems": sorted(entry.title for entry in plan.entries if entry.spec.uses_llm),
    } | (protocol if plan.suite.task == "forecast" else {})


def _identity(entry: Entry) -> dict[str, Any]:
    return entry.settings.identity() | {helper.name: _identity(helper) for helper in entry.helpers}


def _start(path: Path, config: dict[str, Any], plan: RunPlan, data: RunData) -> RunFolder:
    suite, is_test = plan.suite, plan.request.split == "test"
    notes = [*data.notes, *suite.notes]
    notes += [note for entry in plan.entries for note in entry.settings.notes()]
    notes += [suite.notes_if[e.name] for e in plan.entries if e.name in suite.notes_if]
    notes += [NOTES[name] for name in data.jobs.yardsticks]
    if not is_test and suite.task == "qa":
        notes.append("Trained systems choose their best epoch on these same questions.")
    comparable = is_test and not plan.settings.labels()
    published = suite.published | (suite.published_on.get(data.name, {}) if comparable else {})
    published = _relevant(published, plan)
    about = {"figures": data.card.figures, "published": published, "study": suite.study}
    return RunFolder.start(path, config, notes=list(dict.fromkeys(notes)), **about)


def _relevant(published: Published, plan: RunPlan) -> Published:
    """Without the figures of our systems that are not in the run, unless one is the best."""
    absent = set(registry.systems()) - {entry.name for entry in plan.entries}
    best = max(published, key=lambda name: published[name].get("mrr", 0), default="")
    return {n: s for n, s in published.items() if n == best or n.partition(" (")[0] not in absent}


def _run_jobs(folder: RunFolder, plan: RunPlan, data: RunData) -> None:
    folder.info.failures = {}
    for seed in plan.seeds:
        for name, compute in data.jobs.yardsticks.items():
            _run_job(folder, Job(system=name, variant="", seed=seed), compute)
        for entry in plan.entries:
            job = Job(system=entry.name, variant=entry.variant, label=entry.label, seed=seed)
            _run_job(folder, job, partial(data.jobs.run_system, entry, seed))
    folder.save()


def _run_job(folder: RunFolder, job: Job, compute: Callable[[], Outcome]) -> None:
    failures = folder.info.failures
    if folder.is_done(job.title, job.seed) or job.title in failures:
        return
    say(f"Running {job.title}, seed {job.seed}")
    try:
        outcome = compute()
    except HarnessError as error:
        failures[job.title] = str(error)
        return
    finally:
        gc.collect()  # models hold reference cycles, and the next one needs the memory
    job.seconds, job.errors, job.device = outcome.seconds, outcome.errors, outcome.device
    folder.add(job, outcome.records)
    if outcome.errors == len(outcome.records):
        failures[job.title] = f"Every question failed. {outcome.records[0]['error']}"
