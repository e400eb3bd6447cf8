"""One forecasting job: a system and a seed on the run's queries, from the cache where possible."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from tkg.benchmarks.forecast.timeline import StoredTimeline
from tkg.core.metrics import FILTERS
from tkg.core.progress import track
from tkg.core.protocols import Forecaster, KeepsDetails
from tkg.core.ranks import Edges, Evaluator, Ranked, Scores
from tkg.errors import HarnessError
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time, time_at
from tkg.harness.forecast.explain import query_text, reasons
from tkg.harness.given_predictions import MISSING, Given, entity_named, read_predictions
from tkg.harness.models import fitted_forecaster, model_key
from tkg.harness.outcome import Outcome, cached_outcome, device_in_use
from tkg.harness.records import Record
from tkg.harness.request import Entry
from tkg.harness.suites import RunSettings

EXPLAINED = 200  # queries whose best answer is stored with its reasons

Extras = dict[tuple[int, ...], dict[str, Any]]  # by day, entity and relation


@dataclass(frozen=True)
class ForecastJobs:
    stored: StoredTimeline
    split: str
    limit: int | None
    settings: RunSettings
    yardsticks: dict[str, Callable[[], Outcome]] = field(default_factory=dict)

    def run_system(self, entry: Entry, seed: int) -> Outcome:
        model = model_key(entry, self.stored.card.fingerprint, seed)
        key = model, self.split, self.limit, self.settings.model_dump(mode="json")
        return cached_outcome(key, partial(self._compute, entry, seed))

    def score_file(self, path: Path) -> Outcome:
        graph, chosen = self.stored.timeline.graph, self._sample(None)
        texts = queries_by_id(graph, self._queries, self.split)
        found = read_predictions(path, texts, self.stored.card.fingerprint)
        missing, entity_of = Given([], [], MISSING), cache(partial(entity_named, graph))
        given = {
            k: found.get(id_, missing) for k, id_ in zip(_keys(self._queries), texts, strict=True)
        }

        def score(_: Graph, queries: Ints, at: Time) -> Scores:
            scores = np.full((len(queries), len(graph.keys)), -np.inf)
            for line, query in zip(scores, queries.tolist(), strict=True):
                answers, values, _error = given[at.first, query[0], query[1]]
                for name, value in zip(answers, values, strict=True):
                    if (entity := entity_of(name)) is None:
                        raise HarnessError(f"{path}: {name!r} is no entity of this graph.")
                    line[entity] = max(line[entity], value)
            return scores

        ranked = self._evaluator.rank(score, self._queries.take(chosen))
        errors: Extras = {key: {"error": each.error} for key, each in given.items()}
        return Outcome(self._records(chosen, ranked, errors), {"fit": 0.0, "predict": 0.0}, "")

    @cached_property
    def _queries(self) -> Edges:
        timeline = self.stored.timeline
        return Edges.of(timeline.graph, timeline.splits[self.split])

    @cached_property
    def _evaluator(self) -> Evaluator:
        return Evaluator(self.stored.timeline.graph)

    def _sample(self, size: int | None) -> Ints:
        return self._queries.sample(min(filter(None, (size, self.limit)), default=None))

    def _compute(self, entry: Entry, seed: int) -> Outcome:
        cut = self.stored.timeline.begins(self.split)
        system, fit_seconds = fitted_forecaster(entry, self.stored.timeline, cut, seed)
        chosen = self._sample(self.settings.llm_subset if entry.spec.uses_llm else None)
        extras: Extras = {key: {} for key in _keys(self._queries.take(self._sample(EXPLAINED)))}
        began = time.perf_counter()
        ranked = self._evaluator.rank(
            partial(_score_and_explain, system, extras),
            self._queries.take(chosen),
            cut if self.settings.steps == "multi" else None,
            lambda times: track(times, f"Forecasting with {entry.name}"),
        )
        seconds = {"fit": round(fit_seconds, 2), "predict": round(time.perf_counter() - began, 2)}
        return Outcome(self._records(chosen, ranked, extras), seconds, device_in_use())

    def _records(self, chosen: Ints, ranked: Ranked, extras: Extras) -> list[Record]:
        graph, queries = self.stored.timeline.graph, self._queries.take(chosen)
        in_subset = np.isin(chosen, self._sample(self.settings.llm_subset))
        is_seen = self._evaluator.first_seen(queries) < queries.day
        times = {day: str(time_at(day, graph.precision)) for day in set(queries.day.tolist())}
        columns = chosen, queries.object, ranked.top, ranked.rivals, in_subset, is_seen
        records = []
        for key, *row in zip(_keys(queries), *(c.tolist() for c in columns), strict=True):
            (day, entity, relation), (number, gold, top, rivals, subset, seen) = key, row
            record = {
                "id": f"{self.split}-{number}",
                "time": times[day],
                "question": query_text(graph, entity, relation, times[day]),
                "gold": [graph.labels[gold]],
                "answers": [graph.labels[answer] for answer in top if answer >= 0],
                "rivals": dict(zip(FILTERS, rivals, strict=True)),
                "filter": self.settings.filter,
                "error": None,
                "slices": {
                    "direction": "object" if relation < len(graph.relations) else "subject",
                    "fact": "seen" if seen else "unseen",
                },
                "llm_subset": subset,
            }
            records.append(record | extras.get(key, {}))
        return records


def queries_by_id(graph: Graph, queries: Edges, split: str) -> dict[str, str]:
    time = cache(lambda day: str(time_at(day, graph.precision)))
    return {
        f"{split}-{number}": query_text(graph, entity, relation, time(day))
        for number, (day, entity, relation) in enumerate(_keys(queries))
    }


def _keys(queries: Edges) -> list[tuple[int, int, int]]:
    columns = queries.day.tolist(), queries.subject.tolist(), queries.relation.tolist()
    return list(zip(*columns, strict=True))


def _score_and_explain(
    system: Forecaster, extras: Extras, history: Graph, queries: Ints, at: Time
) -> Scores:
    """Score, and fill in the `extras` that wait for these queries while their history is here."""
    keys = [(at.first, *query) for query in queries.tolist()]
    scores, keeps_details = system.score(history, queries, at), isinstance(system, KeepsDetails)
    for key, query, line in zip(keys, queries, scores, strict=False):
        if key in extras and np.max(line) > -np.inf:
            extras[key] = reasons(system, history, query, at, [int(np.argmax(line))])
        if keeps_details:
            extras[key] = extras.get(key, {}) | system.details(query, at)  # type: ignore[attr-defined]
    return scores
