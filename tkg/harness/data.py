"""Finds, builds or reopens the benchmark of a run."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from tkg.benchmarks.disguise import disguised
from tkg.benchmarks.forecast.timeline import cached_timeline
from tkg.benchmarks.given import build_given
from tkg.benchmarks.mul2q.builder import build_mul2q
from tkg.benchmarks.sources import REGISTERED, Source, find_source
from tkg.benchmarks.storage import Card, StoredBenchmark, cached_benchmark
from tkg.core.progress import say
from tkg.errors import DataUnavailableError, HarnessError
from tkg.graph.read.table import ReadOptions
from tkg.harness.jobs import Jobs
from tkg.harness.request import RunPlan

if TYPE_CHECKING:
    from tkg.harness.forecast.jobs import ForecastJobs

_MUL2Q_GRAPH = "wikidata12k"


@dataclass(frozen=True)
class RunData:
    name: str
    card: Card
    jobs: Jobs | ForecastJobs
    notes: list[str]


def prepare_data(plan: RunPlan) -> RunData:
    source, notes = run_source(plan)
    request, recipe = plan.request, plan.settings.benchmark
    if plan.suite.task == "forecast":
        from tkg.harness.forecast.jobs import ForecastJobs  # brings in numba

        stored = cached_timeline(source.key, source.timeline)
        forecasts = ForecastJobs(stored, request.split, request.limit, plan.settings)
        notes += [*source.notes, *stored.card.notes]
        return RunData(source.name, stored.card, forecasts, notes)
    if plan.suite.questions == "given":
        _check_questions(source, plan)
        name, benchmark = source.name, given_benchmark(source)
    else:
        # Only the frozen benchmark goes by the plain name.
        name = "mul2q" if source.name == _MUL2Q_GRAPH else f"mul2q-{source.name}"
        name += recipe.suffix
        key: object = source.key, recipe.model_dump(mode="json")
        benchmark = cached_benchmark(key, lambda: build_mul2q(source, recipe))
    if plan.settings.disguise:
        plain, name = benchmark, f"{name}-disguised"
        key = plain.card.fingerprint, plain.card.training_key, "disguised"
        benchmark = cached_benchmark(key, lambda: disguised(plain))
    jobs = Jobs(benchmark, request.split, request.limit, plan.settings.llm_subset)
    return RunData(name, benchmark.card, jobs, [*notes, *source.notes, *benchmark.card.notes])


def data_of_variants(plan: RunPlan) -> dict[str, RunData]:
    """By `RunSettings.data_key`. The first is the one that the run is named after."""
    wanted = {entry.run.data_key: entry.run for entry in plan.entries}
    wanted = wanted or {plan.settings.data_key: plan.settings}
    return {key: prepare_data(replace(plan, settings=own)) for key, own in wanted.items()}


def given_benchmark(source: Source) -> StoredBenchmark:
    key = source.key, source.name in REGISTERED
    return cached_benchmark(key, lambda: build_given(source))


def _check_questions(source: Source, plan: RunPlan) -> None:
    if plan.suite.layout not in (None, source.layout):
        raise HarnessError(
            f"{source.name} is not in the layout of {plan.suite.layout}. Try --suite qa."
        )
    if source.questions is None:
        raise HarnessError(
            f"{source.name} has no questions. Give --data a folder with facts.csv and "
            "questions.csv or .jsonl, or use --suite mul2q to build questions from the facts."
        )


def run_source(plan: RunPlan) -> tuple[Source, list[str]]:
    named, suite, options = plan.request.data, plan.suite, plan.settings.reading
    if named:
        return find_source(named, options), []
    if not suite.data or named is not None:
        raise HarnessError(f"The suite {plan.suite_name} needs --data: a name, folder or file.")
    return source_or_fallback(suite.data, suite.fallback, options)


def source_or_fallback(
    data: str, fallback: str | None, options: ReadOptions
) -> tuple[Source, list[str]]:
    try:
        return find_source(data, options), []
    except DataUnavailableError as error:
        if not fallback:
            raise
        note = f"{data} is not available, so the graph `{fallback}` is used instead."
        say(f"{note} {error}")
        return find_source(fallback), [note]
