"""Runs a suite: its data, and then each system and seed that is not done yet."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from tkg.core import registry
from tkg.core.cache import cache_root, digest
from tkg.errors import HarnessError
from tkg.harness.run.data import RunData, prepare_data
from tkg.harness.run.jobs import PlannedJob, attempt, jobs_of
from tkg.harness.run.repeating import repeated, require_same
from tkg.harness.run.request import Request, RunPlan, plan_run
from tkg.harness.run.run_info import info_for
from tkg.harness.run.store import RUNS, RunFolder
from tkg.harness.values.outcome import Outcome
from tkg.harness.values.run import RunInfo


class PreparedRun(NamedTuple):
    plan: RunPlan
    data_sets: list[RunData]
    jobs: list[PlannedJob]
    info: RunInfo


def run(request: Request) -> RunFolder:
    """Run, resume or extend. A system that fails is in `info.failures`, and the others go on."""
    stored, requests = commands_in(request)
    prepared = [prepare(plan_run(each)) for each in requests]
    if stored:
        for each in prepared:
            require_same(stored, each.info)
    path = request.out or default_folder(prepared)
    try:
        with FileLock(cache_root() / f"run-{digest(str(path.resolve()))}.lock", timeout=0):
            for each in prepared:
                folder = RunFolder.start(path, each.info)
                waiting = [planned for planned in each.jobs if not folder.is_done(planned.job)]
                for planned, outcome in _outcomes(each.plan.request, waiting, folder):
                    folder.add(planned.job, outcome)
            return folder
    except Timeout as error:
        raise HarnessError(f"Another process is writing to {path}.") from error


def commands_in(request: Request) -> tuple[RunInfo | None, list[Request]]:
    """The request itself; or the run that its suite names, with the commands that made it."""
    path = Path(request.suite)
    if path.name != "run.json":
        return None, [request]
    stored = RunFolder.open(path.parent).info
    return stored, repeated(stored, request)


def prepare(plan: RunPlan) -> PreparedRun:
    data_sets = [prepare_data(plan, number) for number in range(len(plan.data_sets))]
    names = [data.name for data in data_sets]
    if twice := [name for name in names if names.count(name) > 1]:
        raise HarnessError(f"Two of the data sets would be shown as {twice[0]}. Rename one.")
    for data in data_sets:
        _check(plan, data)
    jobs = [planned for data in data_sets for planned in jobs_of(plan, data)]
    for given in jobs[: len(plan.request.predictions)]:
        given.compute()  # a faulty file is refused before its run has a folder
    return PreparedRun(
        plan, data_sets, jobs, info_for(plan, data_sets, [each.job for each in jobs])
    )


def default_folder(prepared: list[PreparedRun]) -> Path:
    keys = [planned.job.key for each in prepared for planned in each.jobs]
    name = "-".join(data.first.name for data in prepared[0].data_sets)
    return RUNS / f"{name}-{digest(prepared[0].info.config, keys)[:8]}"


def require_finished(folder: RunFolder) -> None:
    if problems := folder.info.problems():
        resume = f"Repeat the command to resume it: what is done is kept in {folder.path}."
        if len(seeds := folder.info.config["seeds"]) > 1:
            resume += f" Its seeds are --seeds {','.join(map(str, seeds))}."
        raise HarnessError("\n".join([*problems, f"The run is unfinished. {resume}"]))


def _outcomes(
    request: Request, waiting: list[PlannedJob], folder: RunFolder
) -> Iterable[tuple[PlannedJob, Outcome | str]]:
    if request.scheduler:
        from tkg.harness.run.cluster import run_on_cluster

        return run_on_cluster(request, waiting)
    # A system that has failed with one seed is not tried with the next.
    return (
        (each, attempt(each, f"Job {number} of {len(waiting)}: "))
        for number, each in enumerate(waiting, start=1)
        if each.job.entry_id not in folder.info.failures
    )


def _check(plan: RunPlan, data: RunData) -> None:
    split, files = plan.request.split, plan.request.predictions
    for each in data.evaluations.values():
        if not each.size:
            raise HarnessError(f"{each.name} has no {split} questions.")
        if not each.card.has_links and any(entry.gets_gold_links for entry in plan.entries):
            raise HarnessError(f"linking=gold needs gold links, and {each.name} has none.")
    taken = {*registry.names(), *data.first.yardsticks}
    for file in files:
        if file.stem in taken:
            raise HarnessError(f"{file} would be shown as {file.stem}, which is taken. Rename it.")
        taken.add(file.stem)
    if files and (data.name or len(data.evaluations) > 1):
        raise HarnessError(
            "--predictions needs one data set, and variants that share its examples."
        )
