"""Question answering, as a `Task`."""

from typing import Any

from tkg.benchmarks.sources import Source
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.harness.tasks.protocols import Evaluation, Selection, Training
from tkg.harness.tasks.qa.benchmarks import benchmark_for, given_benchmark, training_on
from tkg.harness.tasks.qa.evaluation import QuestionEvaluation
from tkg.harness.tasks.qa.scoring import SCORING
from tkg.harness.values.entry import Entry
from tkg.harness.values.settings import RunSettings


class QuestionTask:
    does = "answers questions, and does not forecast"
    scoring = SCORING

    def protocol(self, settings: RunSettings) -> dict[str, Any]:
        if settings.labels():
            raise HarnessError("The settings filter and steps apply only to forecasting.")
        return {}

    def create(self, entry: Entry, graph: Graph, seed: int) -> Any:
        return entry.spec.create(entry.settings, graph, seed)

    def evaluation(self, source: Source, selection: Selection) -> Evaluation:
        return QuestionEvaluation(*benchmark_for(source, selection), selection)

    def training(self, source: Source, before: str | None = None) -> Training:
        if before:
            raise HarnessError("`before` applies only to forecasters.")
        return training_on(given_benchmark(source.for_training()))
