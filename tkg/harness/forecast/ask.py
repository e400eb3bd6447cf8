"""`harness forecast`: a subject, a relation and a date in, ranked answers with reasons out."""

from typing import Any

import numpy as np

from tkg.benchmarks.forecast.timeline import cached_timeline
from tkg.benchmarks.sources import Source
from tkg.core.progress import say
from tkg.core.protocols import Forecaster, KeepsDetails
from tkg.core.ranks import TOP, checked_scores
from tkg.errors import HarnessError
from tkg.graph.dates import DateOrder, parse_date
from tkg.graph.times import Time, time_at
from tkg.harness.data import run_source
from tkg.harness.forecast.explain import query_text, reasons
from tkg.harness.models import fitted_forecaster
from tkg.harness.request import Entry, Request, plan_run
from tkg.retrievers.closest import closest_entity, closest_relation


class ForecastAsker:
    """A forecaster on a graph. Models are fitted on first use, and then come from the cache."""

    def __init__(self, source: Source, entry: Entry, date_order: DateOrder | None) -> None:
        self._entry, self._date_order = entry, date_order
        self.timeline = cached_timeline(source.key, source.timeline).timeline
        self._models: dict[Time, Forecaster] = {}

    @classmethod
    def of(cls, request: Request) -> "ForecastAsker":
        plan = plan_run(request)
        return cls(run_source(plan)[0], plan.entries[0], plan.settings.date_order)

    def forecast(
        self, subject: str, relation: str, at: str, *, inverse: bool = False
    ) -> dict[str, Any]:
        graph, time = self.timeline.graph, self._time(at)
        history = graph.before(time)
        if not len(history):
            raise HarnessError(
                f"No fact is known before {time}: the first is from {graph.start_of(0)}."
            )
        asked = closest_relation(history, relation) + inverse * len(graph.relations)
        query = np.array([closest_entity(history, subject), asked])
        system = self._model(time)
        [scores] = checked_scores(system.score(history, query[None], time), 1, len(graph.keys))
        best = [e for e in np.argsort(-scores, kind="stable")[:TOP].tolist() if scores[e] > -np.inf]
        return {
            "question": query_text(graph, query[0], query[1], time),
            "answers": [graph.labels[entity] for entity in best],
            "scores": scores[best].tolist(),
            **reasons(system, history, query, time, best),
            "system": self._entry.name,
            "known_until": str(history.start_of(len(history) - 1)),
            **(system.details(query, time) if isinstance(system, KeepsDetails) else {}),
        }

    def _time(self, text: str) -> Time:
        """The day, month or year, whichever the graph counts in, at which a date begins."""
        try:
            return time_at(parse_date(text, self._date_order).first, self.timeline.graph.precision)
        except ValueError as error:
            raise HarnessError(f"{error}. Write the date as YYYY-MM-DD.") from error

    def _model(self, at: Time) -> Forecaster:
        """The model that `harness run` scores, unless that one has met facts from `at` on."""
        cut = min(at, self.timeline.begins("test"))
        if cut not in self._models:
            if cut != self.timeline.begins("test"):
                say(f"Using a model of its own for this date, fitted on the facts before {cut}.")
            self._models[cut], _ = fitted_forecaster(self._entry, self.timeline, cut, 0)
        return self._models[cut]
