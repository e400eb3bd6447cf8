"""The queries of a run, and a forecaster's records for them."""

import time
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from tkg.benchmarks.forecast.timeline import StoredTimeline
from tkg.benchmarks.storage import Card
from tkg.core.metrics import FILTERS
from tkg.core.progress import track
from tkg.core.protocols import Forecaster
from tkg.core.ranks import Edges, Evaluator, Ranked, Scorer, Scores
from tkg.errors import HarnessError
from tkg.graph.graph import Graph, Ints
from tkg.graph.resolver import among_namesakes, called
from tkg.graph.times import Time
from tkg.harness.tasks.forecast import shortcuts
from tkg.harness.tasks.forecast.explain import Explaining, Extras, query_text
from tkg.harness.tasks.forecast.training import training_before
from tkg.harness.tasks.given_predictions import MISSING, Given, read_predictions
from tkg.harness.tasks.protocols import Selection, Training, Yardstick
from tkg.harness.values.entry import Entry
from tkg.harness.values.outcome import Outcome, Record

EXPLAINED = 200  # queries whose best answer is stored with its reasons


@dataclass(frozen=True)
class ForecastEvaluation:
    name: str
    stored: StoredTimeline
    selection: Selection

    @property
    def card(self) -> Card:
        return self.stored.card

    @property
    def notes(self) -> list[str]:
        return self.card.notes

    @property
    def size(self) -> int:
        return 2 * self.card.sizes[self.selection.split]

    @cached_property
    def training(self) -> Training:
        return training_before(self.stored.timeline, self._begins)

    @property
    def yardsticks(self) -> dict[str, Yardstick]:
        return {shortcuts.NAME: Yardstick(shortcuts.NOTE, self._repeat_last_step)}

    def predict(self, system: Forecaster, entry: Entry) -> Outcome:
        chosen = self._sample(self.selection.settings.llm_subset if entry.spec.uses_llm else None)
        explaining = Explaining(system, set(_keys(self._queries.take(self._sample(EXPLAINED)))))
        began = time.perf_counter()
        ranked = self._rank(explaining.score, chosen, entry.name)
        seconds = time.perf_counter() - began
        return Outcome.of(self._records(chosen, ranked, explaining.extras), seconds)

    def read_predictions(self, path: Path) -> Outcome:
        graph, chosen = self._graph, self._sample(None)
        texts = _queries_by_id(graph, self._queries, self.selection.split)
        found = read_predictions(path, texts, self.card.fingerprint)
        answers = (found.get(id_, Given([], [], MISSING)) for id_ in texts)
        given = dict(zip(_keys(self._queries), answers, strict=True))

        @cache
        def entity_of(name: str) -> int:
            if not (entities := called(graph, name)):
                raise HarnessError(f"{path}: {name!r} is no entity of this graph.")
            return among_namesakes(graph, entities)

        def score(_: Graph, queries: Ints, at: Time) -> Scores:
            scores = np.full((len(queries), len(graph.keys)), -np.inf)
            for line, query in zip(scores, queries.tolist(), strict=True):
                names, values, _error = given[at.first, query[0], query[1]]
                for entity, value in zip(map(entity_of, names), values, strict=True):
                    line[entity] = max(line[entity], value)
            return scores

        errors: Extras = {key: {"error": each.error} for key, each in given.items()}
        return Outcome.of(self._records(chosen, self._rank(score, chosen, path.stem), errors))

    def export(self) -> tuple[Graph, dict[str, Any]]:
        splits = self.stored.timeline.splits.items()
        return self._graph, {split: _as_table(self._graph, split, facts) for split, facts in splits}

    @property
    def _graph(self) -> Graph:
        return self.stored.timeline.graph

    @property
    def _begins(self) -> Time:
        return self.stored.timeline.begins(self.selection.split)

    @cached_property
    def _queries(self) -> Edges:
        return Edges.of(self._graph, self.stored.timeline.splits[self.selection.split])

    @cached_property
    def _evaluator(self) -> Evaluator:
        return Evaluator(self._graph)

    def _sample(self, size: int | None) -> Ints:
        return self._queries.sample(min(filter(None, (size, self.selection.limit)), default=None))

    def _repeat_last_step(self) -> Outcome:
        chosen = self._sample(None)
        ranked = self._rank(shortcuts.last_step, chosen, shortcuts.NAME)
        return Outcome.of(self._records(chosen, ranked, {}))

    def _rank(self, score: Scorer, chosen: Ints, name: str) -> Ranked:
        frozen_at = self._begins if self.selection.settings.steps == "multi" else None
        watch = partial(track, description=f"Forecasting with {name}")
        return self._evaluator.rank(score, self._queries.take(chosen), frozen_at, watch)

    def _records(self, chosen: Ints, ranked: Ranked, extras: Extras) -> list[Record]:
        graph, queries = self._graph, self._queries.take(chosen)
        in_subset = np.isin(chosen, self._sample(self.selection.settings.llm_subset))
        is_seen = self._evaluator.first_seen(queries) < queries.day
        times = {day: str(graph.time_at(day)) for day in set(queries.day.tolist())}
        removed = self._evaluator.removed(queries, ranked.top, self.selection.settings.filter)
        columns = chosen, queries.object, ranked.top, removed, ranked.rivals, in_subset, is_seen
        records = []
        for key, *row in zip(_keys(queries), *(c.tolist() for c in columns), strict=True):
            (day, entity, relation), (number, gold, top, gone, rivals, subset, seen) = key, row
            record = {
                "id": f"{self.selection.split}-{number}",
                "time": times[day],
                "question": query_text(graph, entity, relation, times[day]),
                "gold": [graph.labels[gold]],
                "answers": [graph.labels[answer] for answer in top if answer >= 0],
                "removed": [place for place, is_gone in enumerate(gone) if is_gone],
                "rivals": dict(zip(FILTERS, rivals, strict=True)),
                "filter": self.selection.settings.filter,
                "error": None,
                "slices": {
                    "direction": "object" if relation < len(graph.relations) else "subject",
                    "fact": "seen" if seen else "unseen",
                },
                "llm_subset": subset,
            }
            records.append(record | extras.get(key, {}))
        return records


def _queries_by_id(graph: Graph, queries: Edges, split: str) -> dict[str, str]:
    time = cache(lambda day: str(graph.time_at(day)))
    return {
        f"{split}-{number}": query_text(graph, entity, relation, time(day))
        for number, (day, entity, relation) in enumerate(_keys(queries))
    }


def _keys(queries: Edges) -> list[tuple[int, int, int]]:
    columns = queries.day.tolist(), queries.subject.tolist(), queries.relation.tolist()
    return list(zip(*columns, strict=True))


def _as_table(graph: Graph, split: str, facts: Ints) -> Any:
    import pyarrow

    edges = Edges.of(graph, facts)
    texts = _queries_by_id(graph, edges, split)
    each = np.arange(len(texts) + 1, dtype=np.int32)
    answers = {
        column: pyarrow.ListArray.from_arrays(each, pyarrow.array(names).take(edges.object))
        for column, names in (("answers", graph.labels), ("answer_keys", graph.keys))
    }
    return pyarrow.table({"id": list(texts), "question": list(texts.values())} | answers)
