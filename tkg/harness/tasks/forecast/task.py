"""Forecasting, as a `Task`."""

from typing import Any

from tkg.benchmarks.sources import Source
from tkg.core.metrics import mean_rank, rank_scores
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.harness.tasks.forecast.training import time_of, timeline_of, training_before
from tkg.harness.tasks.protocols import Evaluation, Selection, Training
from tkg.harness.values.entry import Entry
from tkg.harness.values.outcome import Record
from tkg.harness.values.run import Scoring
from tkg.harness.values.settings import RunSettings


def _score(record: Record) -> dict[str, float]:
    rank = None if record["error"] else mean_rank(*record["rivals"][record["filter"]])
    return rank_scores(rank, (1, 3, 10))


def _in_words(config: dict[str, Any]) -> str:
    filters = {"time": "time-aware filter", "static": "static filter", "raw": "no filter"}
    return (
        f"{config['steps'].title()}-step forecasts in both directions, {filters[config['filter']]}"
    )


class ForecastTask:
    does = "only forecasts"
    scoring = Scoring(
        metrics=("mrr", "hits@1", "hits@3", "hits@10"),
        score=_score,
        cluster_of=lambda record: record["time"],
        cluster="timestamp",
        examples="queries",
        protocol=_in_words,
        published_for="for the whole test set",
    )

    def protocol(self, settings: RunSettings) -> dict[str, Any]:
        if settings.disguise or settings.train_fraction < 1:
            raise HarnessError("The settings disguise and train_fraction apply only to questions.")
        return {"task": "forecast", "filter": settings.filter, "steps": settings.steps}

    def create(self, entry: Entry, graph: Graph, seed: int) -> Any:
        return entry.spec.create(entry.settings, seed)  # the graph holds the future

    def evaluation(self, source: Source, selection: Selection) -> Evaluation:
        from tkg.harness.tasks.forecast.evaluation import ForecastEvaluation  # brings in numba

        return ForecastEvaluation(source.name, timeline_of(source), selection)

    def training(self, source: Source, before: str | None = None) -> Training:
        timeline, order = timeline_of(source).timeline, source.options.date_order
        cut = time_of(timeline.graph, before, order) if before else timeline.begins("test")
        return training_before(timeline, cut)
