"""Runs a suite: its data, and then each system and seed that is not done yet."""

from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock, Timeout

from tkg.core import registry
from tkg.core.cache import cache_root, digest
from tkg.errors import HarnessError
from tkg.harness.run.data import RunData, prepare_data
from tkg.harness.run.jobs import PlannedJob, attempt, jobs_of
from tkg.harness.run.request import Request, RunPlan, plan_run
from tkg.harness.run.run_info import info_for
from tkg.harness.run.store import RunFolder
from tkg.harness.values.outcome import Outcome


def run(request: Request) -> RunFolder:
    """Run or resume. A system that fails is listed in `info.failures`, and the others go on."""
    plan = plan_run(request)
    data = prepare_data(plan)
    _check(plan, data)
    info, planned = info_for(plan, data), list(jobs_of(plan, data))
    for given in planned[: len(request.predictions)]:
        given.compute()  # a faulty file is refused before its run has a folder
    jobs = [each.job for each in planned]
    name = f"{data.first.name}-{digest(info.config, [job.key for job in jobs])[:8]}"
    path = request.out or Path("runs") / name
    try:
        with FileLock(cache_root() / f"run-{digest(str(path.resolve()))}.lock", timeout=0):
            folder = RunFolder.start(path, info, jobs)
            waiting = [each for each in planned if not folder.is_done(each.job)]
            for each, outcome in _outcomes(request, waiting, folder):
                folder.add(each.job, outcome)
            return folder
    except Timeout as error:
        raise HarnessError(f"Another process is writing to {path}.") from error


def require_finished(folder: RunFolder) -> None:
    if problems := folder.info.problems():
        resume = f"Repeat the command to resume it: what is done is kept in {folder.path}."
        raise HarnessError("\n".join([*problems, f"The run is unfinished. {resume}"]))


def _outcomes(
    request: Request, waiting: list[PlannedJob], folder: RunFolder
) -> Iterable[tuple[PlannedJob, Outcome | str]]:
    if request.scheduler:
        from tkg.harness.run.cluster import run_on_cluster

        return run_on_cluster(request, waiting)
    # A system that has failed with one seed is not tried with the next.
    return ((each, attempt(each)) for each in waiting if each.job.title not in folder.info.failures)


def _check(plan: RunPlan, data: RunData) -> None:
    split, files = plan.request.split, plan.request.predictions
    for each in data.evaluations.values():
        if not each.card.sizes[split]:
            raise HarnessError(f"{each.name} has no {split} questions.")
        if not each.card.has_links and any(entry.gets_gold_links for entry in plan.entries):
            raise HarnessError(f"linking=gold needs gold links, and {each.name} has none.")
    taken = {*registry.names(), *data.first.yardsticks}
    for file in files:
        if file.stem in taken:
            raise HarnessError(f"{file} would be shown as {file.stem}, which is taken. Rename it.")
        taken.add(file.stem)
    if files and len(data.evaluations) > 1:
        raise HarnessError("--predictions needs a suite whose variants share their questions.")
