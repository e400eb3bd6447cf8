"""Runs a suite: data, then each system and seed, then the results and the report."""

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from tkg.core.cache import cache_root, code_digest, digest
from tkg.core.progress import say
from tkg.errors import HarnessError
from tkg.harness.data import RunData, prepare_data
from tkg.harness.jobs import Jobs, Outcome
from tkg.harness.report import write_report
from tkg.harness.request import Request, RunPlan, plan_run
from tkg.harness.results import Results
from tkg.harness.shortcuts import NOTES, shortcuts_for
from tkg.harness.store import Job, RunFolder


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
    card, split = data.benchmark.card, plan.request.split
    if not card.sizes[split]:
        raise HarnessError(f"{data.name} has no {split} questions.")
    if not card.has_links and any(entry.gets_gold_links for entry in plan.entries):
        raise HarnessError(f"linking=gold needs gold links, and {data.name} has none.")


def _config(plan: RunPlan, data: RunData) -> dict[str, Any]:
    request, card = plan.request, data.benchmark.card
    return {
        "suite": plan.suite_name,
        "benchmark": {"name": data.name, "version": card.version, "fingerprint": card.fingerprint},
        "profile": request.profile,
        "split": request.split,
        "limit": request.limit,
        "seeds": request.seeds,
        "llm_subset": plan.settings.llm_subset,
        "systems": {entry.name: entry.settings.identity() for entry in plan.entries},
        "llm_systems": sorted(entry.name for entry in plan.entries if entry.spec.uses_llm),
    }


def _start(path: Path, config: dict[str, Any], plan: RunPlan, data: RunData) -> RunFolder:
    card = data.benchmark.card
    notes = [*data.notes, *plan.suite.notes]
    notes += [note for entry in plan.entries for note in entry.settings.notes()]
    notes += [note for name, note in plan.suite.notes_if.items() if name in config["systems"]]
    notes += [NOTES[name] for name in shortcuts_for(card)]
    if plan.request.split == "valid":
        notes.append("Trained systems choose their best epoch on these same questions.")
    about = {"figures": card.figures, "published": plan.suite.published}
    return RunFolder.start(path, config, notes=list(dict.fromkeys(notes)), **about)


def _run_jobs(folder: RunFolder, plan: RunPlan, data: RunData) -> None:
    request = plan.request
    jobs = Jobs(data.benchmark, request.split, request.limit, plan.settings.llm_subset)
    folder.info.failures = {}
    for seed in request.seeds:
        for name, shortcut in shortcuts_for(data.benchmark.card).items():
            _run_job(folder, name, "", seed, partial(jobs.run_shortcut, name, shortcut))
        for entry in plan.entries:
            _run_job(folder, entry.name, entry.variant, seed, partial(jobs.run_system, entry, seed))
    folder.save()


def _run_job(
    folder: RunFolder, system: str, variant: str, seed: int, compute: Callable[[], Outcome]
) -> None:
    if folder.is_done(system, seed) or system in folder.info.failures:
        return
    say(f"Running {system}, seed {seed}")
    try:
        outcome = compute()
    except HarnessError as error:
        folder.info.failures[system] = str(error)
        return
    finally:
        gc.collect()  # models hold reference cycles, and the next one needs the memory
    job = Job(
        system=system,
        variant=variant,
        seed=seed,
        seconds=outcome.seconds,
        errors=outcome.errors,
        device=outcome.device,
    )
    folder.add(job, outcome.records)
    if outcome.errors == len(outcome.records):
        folder.info.failures[system] = f"Every question failed. {outcome.records[0]['error']}"
