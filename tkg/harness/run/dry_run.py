"""What a run would do. It downloads, fits and asks nothing, though it may build the benchmark."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tkg.benchmarks.downloads import no_downloads, pinned_files
from tkg.core.cache import cache_root, is_whole
from tkg.core.nn.pretrained import local_file
from tkg.errors import DataUnavailableError
from tkg.harness.run.data import RunData, prepare_data
from tkg.harness.run.jobs import jobs_of, outcome_file
from tkg.harness.run.models import model_key
from tkg.harness.run.request import Request, RunPlan, plan_run
from tkg.harness.run.runner import commands_in
from tkg.harness.run.store import RunFolder
from tkg.harness.tasks.protocols import Evaluation
from tkg.harness.values.entry import Entry
from tkg.harness.values.job import qualified
from tkg.harness.values.table import Table

_GROWTH = 0.4  # of a job's time with its data, as a power: most fits have a fixed budget
_CALL_SECONDS = 0.3  # of the default model on two cores, or of a server with 16 requests in flight
_WEIGHTS = "model.safetensors", "model.safetensors.index.json", "pytorch_model.bin"


class _Work(NamedTuple):
    system: str
    data: str
    seed: int
    state: str
    calls: int | None = 0  # None, here and below, where it is not known
    seconds: float | None = 0


def work_ahead(request: Request) -> tuple[Table, list[str]]:
    """A row for each job, and sentences on the whole."""
    plans = list(map(plan_run, commands_in(request)[1]))
    entries = [each for plan in plans for entry in plan.entries for each in (entry, *entry.helpers)]
    names = dict.fromkeys(name for entry in entries for name in entry.settings.pretrained())
    downloads = [name for name in names if not any(local_file(name, file) for file in _WEIGHTS)]
    has_models, work = not downloads, []
    for plan in plans:
        for number, named in enumerate(plan.data_sets):
            name = str(named or plan.suite.data)
            try:
                with no_downloads():
                    data = prepare_data(_without_fallback(plan), number)
            except DataUnavailableError:
                size = sum(file.size for file in pinned_files(name))
                downloads.append(qualified(name, [f"{size / 1e6:.0f} MB"] * bool(size)))
                work += _to_run(plan, name, None)
                continue
            work += _jobs(plan, data) if has_models else _to_run(plan, data.first.name, data.first)
    rows = [
        [str(n), *map(str, each[:4]), _count(each.calls), _duration(each.seconds)]
        for n, each in enumerate(work, start=1)
    ]
    header = ["Job", "System", "Data", "Seed", "State", "LLM calls", "Rough time"]
    return Table("Jobs", header, rows, 5), _summary(work, downloads)


def _without_fallback(plan: RunPlan) -> RunPlan:
    return replace(plan, suite=plan.suite.model_copy(update={"fallback": None}))


def _jobs(plan: RunPlan, data: RunData) -> Iterator[_Work]:
    out = plan.request.out
    folder = RunFolder.open(out) if out and (out / "run.json").exists() else None
    for job, _, entry in jobs_of(plan, data):
        on = data.evaluations[entry.run.data_key] if entry else data.first
        about = qualified(job.title, job.qualifiers), on.name, job.seed
        if folder and folder.is_done(job):
            yield _Work(*about, "done")
        elif outcome_file(job.key).exists():
            yield _Work(*about, "cached")
        elif not entry:
            yield _Work(*about, "to run", 0, 1)
        else:
            is_fitted = is_whole(cache_root() / "models" / model_key(entry, on.training, job.seed))
            state = "model cached" if is_fitted else "to run"
            yield _Work(*about, state, *_cost(plan, entry, on, is_fitted=is_fitted))


def _to_run(plan: RunPlan, name: str, on: Evaluation | None) -> list[_Work]:
    """While something must still be downloaded, the cache cannot be asked."""
    return [
        _Work(entry.title, name, seed, "to run", *_cost(plan, entry, on, is_fitted=False))
        for seed in plan.seeds
        for entry in plan.entries
    ]


def _cost(
    plan: RunPlan, entry: Entry, on: Evaluation | None, *, is_fitted: bool
) -> tuple[int | None, float | None]:
    limits = entry.run.llm_subset, plan.request.limit, on.size if on else None
    calls = min(filter(None, limits), default=None) if entry.spec.uses_llm else 0
    if calls is None or plan.request.profile != "quick" or not (takes := entry.spec.takes):
        return calls, None
    seconds, usual = takes
    seconds *= (sum(on.card.sizes.values()) / usual) ** _GROWTH if on else 1
    return calls, seconds * (0.2 if is_fitted else 1) + calls * _CALL_SECONDS


def _summary(work: list[_Work], downloads: list[str]) -> list[str]:
    waiting = [each for each in work if each.state not in ("done", "cached")]
    seconds, calls = (sum(getattr(each, n) or 0 for each in work) for n in ("seconds", "calls"))
    time = f"Roughly {_duration(seconds)} on two cores"
    if unknown := sum(each.seconds is None for each in work):
        time = (
            f"{time}, and {unknown} jobs of unknown length" if seconds else "The time is not known"
        )
    return [
        f"To download: {', '.join(downloads) or 'nothing'}.",
        f"{len(waiting)} of {len(work)} jobs to run, with {calls:,} LLM calls, less any cached.",
        f"{time}.",
    ]


def _count(number: int | None) -> str:
    return "?" if number is None else f"{number:,}" * bool(number)


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "?"
    return f"{seconds:.0f} s" if seconds < 90 else f"{seconds / 60:.0f} min"
