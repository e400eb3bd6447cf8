"""A subject, a relation and a date in, ranked answers with reasons out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from tkg.core.protocols import Forecaster, KeepsDetails
from tkg.core.ranks import TOP, checked_scores
from tkg.core.top_k import top_k
from tkg.errors import HarnessError, as_failure
from tkg.graph.dates import DateOrder
from tkg.graph.graph import Graph
from tkg.graph.resolver import closest_entity, closest_relation
from tkg.graph.times import Time
from tkg.harness.tasks.forecast.explain import query_text, reasons
from tkg.harness.tasks.forecast.training import time_of


@dataclass(frozen=True)
class ForecastAsker:
    name: str
    graph: Graph
    model_at: Callable[[Time], Forecaster]  # one that has met no fact from that time on
    date_order: DateOrder | None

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
        with as_failure(f"{self.name} failed."):
            [scores] = checked_scores(system.score(history, query[None], time), 1, len(graph.keys))
            best = top_k(scores, TOP)
            why = reasons(system, history, query, time, best)
        return {
            "question": query_text(graph, query[0], query[1], time),
            "answers": [graph.labels[entity] for entity in best],
            "scores": scores[best].tolist(),
            **why,
            "system": self.name,
            "known_until": str(history.start_of(len(history) - 1)),
            **(system.details(query, time) if isinstance(system, KeepsDetails) else {}),
        }
