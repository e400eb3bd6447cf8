"""Finds, builds or reopens the benchmark of a run."""

from dataclasses import dataclass

from tkg.benchmarks.mul2q.builder import build_mul2q
from tkg.benchmarks.mul2q.recipe import Recipe
from tkg.benchmarks.own_questions import build_own
from tkg.benchmarks.sources import Source, find_source
from tkg.benchmarks.storage import StoredBenchmark, cached_benchmark
from tkg.core.progress import say
from tkg.errors import DataUnavailableError, HarnessError
from tkg.harness.request import RunPlan

_MUL2Q_GRAPH = "wikidata12k"


@dataclass(frozen=True)
class RunData:
    name: str
    benchmark: StoredBenchmark
    notes: list[str]


def prepare_data(plan: RunPlan) -> RunData:
    source, notes = _source(plan)
    recipe = plan.settings.benchmark
    if plan.suite.questions == "given":
        name = source.name
        benchmark = cached_benchmark(
            source.key, lambda: build_own(source, plan.settings.date_order)
        )
    else:
        # Only the frozen benchmark goes by the plain name.
        name = "mul2q" if source.name == _MUL2Q_GRAPH else f"mul2q-{source.name}"
        name += "" if recipe == Recipe() else "-custom"
        key = source.key, recipe.model_dump(mode="json")
        benchmark = cached_benchmark(key, lambda: build_mul2q(source, recipe))
    return RunData(name, benchmark, [*notes, *source.notes, *benchmark.card.notes])


def _source(plan: RunPlan) -> tuple[Source, list[str]]:
    named, suite = plan.request.data, plan.suite
    data = suite.data if named is None else named
    if not data:
        raise HarnessError(f"The suite {plan.suite_name} needs --data: a name, folder or file.")
    try:
        return find_source(data, plan.settings.date_order), []
    except DataUnavailableError as error:
        if named or not suite.fallback:
            raise
        note = f"{data} is not available, so this run uses the graph `{suite.fallback}` instead."
        say(f"{note} {error}")
        return find_source(suite.fallback), [note]
