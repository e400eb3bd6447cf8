"""`harness forecast`: a subject, a relation and a date in, ranked answers with reasons out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from tkg.benchmarks.forecast.timeline import cached_timeline
from tkg.benchmarks.sources import Source
from tkg.core.progress import say
from tkg.core.protocols import Forecaster, KeepsDetails
from tkg.core.ranks import TOP, checked_scores
from tkg.errors import HarnessError
from tkg.graph.dates import DateOrder, parse_date
from tkg.graph.graph import Graph
from tkg.graph.times import Time, time_at
from tkg.harness.data import run_source
from tkg.harness.forecast.explain import query_text, reasons
from tkg.harness.models import fitted_forecaster
from tkg.harness.request import Entry, Request, plan_run
from tkg.retrievers.closest import closest_entity, closest_relation


@dataclass(frozen=True)
class ForecastAsker:
    name: str
    graph: Graph
    model_at: Callable[[Time], Forecaster]  # one that has met no fact from that time on
    date_order: DateOrder | None

    @classmethod
    def of(cls, request: Request) -> ForecastAsker:
        plan = plan_run(request)
        return cls.on(run_source(plan)[0], plan.entries[0])

    @classmethod
    def on(cls, source: Source, entry: Entry) -> ForecastAsker:
        """With the model that `harness run` scores, and for earlier dates one fitted up to them."""
        timeline = cached_timeline(source.key, source.timeline).timeline
        usual = timeline.begins("test")

        @cache
        def model(cut: Time) -> Forecaster:
            if cut != usual:
                say(f"Using a model of its own for this date, fitted on the facts before {cut}.")
            return fitted_forecaster(entry, timeline, cut, 0)[0]

        order = source.options.date_order
        return cls(entry.name, timeline.graph, lambda at: model(min(at, usual)), order)

    def forecast(
        self, subject: str, relation: str, at: str, *, inverse: bool = False
    ) -> dict[str, Any]:
        graph, time = self.graph, time_of(self.graph, at, self.date_order)
        history = graph.before(time)
        if not len(history):
            raise HarnessError(
                f"No fact is known before {time}: the first is from {graph.start_of(0)}."
            )
        asked = closest_relation(history, relation) + inverse * len(graph.relations)
        query = np.array([closest_entity(history, subject), asked])
        system = self.model_at(time)
        [scores] = checked_scores(system.score(history, query[None], time), 1, len(graph.keys))
        best = [e for e in np.argsort(-scores, kind="stable")[:TOP].tolist() if scores[e] > -np.inf]
        return {
            "question": query_text(graph, query[0], query[1], time),
            "answers": [graph.labels[entity] for entity in best],
            "scores": scores[best].tolist(),
            **reasons(system, history, query, time, best),
            "system": self.name,
            "known_until": str(history.start_of(len(history) - 1)),
            **(system.details(query, time) if isinstance(system, KeepsDetails) else {}),
        }


def time_of(graph: Graph, text: str, order: DateOrder | None) -> Time:
    """The day, month or year, whichever the graph counts in, at which a date begins."""
    try:
        return time_at(parse_date(text, order).first, graph.precision)
    except ValueError as error:
        raise HarnessError(f"{error}. Write the date as YYYY-MM-DD.") from error
