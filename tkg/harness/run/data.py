"""Finds the data of a run, and has its task prepare the examples."""

from dataclasses import dataclass

from tkg.benchmarks.sources import Source, find_source
from tkg.core.progress import say
from tkg.errors import DataUnavailableError, HarnessError
from tkg.graph.read.table import ReadOptions
from tkg.harness.run.request import RunPlan
from tkg.harness.tasks.protocols import Evaluation, Selection
from tkg.harness.values.settings import RunSettings


@dataclass(frozen=True)
class RunData:
    evaluations: dict[str, Evaluation]  # by `RunSettings.data_key`
    notes: list[str]
    name: str  # only in a run on several data sets

    @property
    def first(self) -> Evaluation:
        """The one that the run is named after."""
        return next(iter(self.evaluations.values()))


def prepare_data(plan: RunPlan, number: int = 0) -> RunData:
    """One of `plan.data_sets`."""
    request, suite, evaluations, notes = plan.request, plan.suite, {}, []
    for settings in [entry.run for entry in plan.entries] or [plan.settings]:
        if settings.data_key in evaluations:
            continue
        source, fallen_back = run_source(plan, settings, number)
        if suite.layout not in (None, source.layout):
            raise HarnessError(
                f"{source.name} is not in the layout of {suite.layout}. Try --suite qa."
            )
        selection = Selection(suite.questions, settings, request.split, request.limit)
        evaluations[settings.data_key] = evaluation = plan.task.evaluation(source, selection)
        notes += [*fallen_back, *source.notes, *evaluation.notes]
    return RunData(evaluations, notes, source.name * (len(plan.data_sets) > 1))


def run_source(
    plan: RunPlan, settings: RunSettings | None = None, number: int = 0
) -> tuple[Source, list[str]]:
    named, suite, options = plan.data_sets[number], plan.suite, (settings or plan.settings).reading
    if named:
        return find_source(named, options), []
    if not isinstance(suite.data, str) or named is not None:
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
