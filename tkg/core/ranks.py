"""Forecast queries, and the rank of their answers. It knows no model."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tkg.core.compiled import compiled, on_all_cores
from tkg.core.metrics import FILTERS, Filter, mean_rank
from tkg.errors import HarnessError
from tkg.graph.graph import Graph, Ints, Mask
from tkg.graph.times import Time

Scores = NDArray[np.floating]
Scorer = Callable[[Graph, Ints, Time], Scores]

TOP = 10  # answers kept per query

_BATCH_CELLS = 50_000_000  # scores held at once


class Edges(NamedTuple):
    """Facts in both directions, in time order. Each is also a query with its answer."""

    subject: Ints
    relation: Ints  # inverses follow the graph's own relations
    object: Ints
    day: Ints
    fact: Ints

    @classmethod
    def of(cls, graph: Graph, facts: Ints | None = None) -> Edges:
        facts = np.arange(len(graph), dtype=np.int32) if facts is None else facts
        day, _, subject, relation, object_ = graph.columns[:5].take(facts, axis=1)
        inverse = relation + len(graph.relations)
        pairs = (subject, object_), (relation, inverse), (object_, subject), (day, day)
        return cls(*(np.column_stack(pair).ravel() for pair in (*pairs, (facts, facts))))

    def take(self, which: Ints | slice) -> Edges:
        return Edges(*(column[which] for column in self))

    def sample(self, size: int | None) -> Ints:
        """The positions of a fixed sample, which lies inside every larger one."""
        return np.sort(np.random.default_rng(0).permutation(len(self.day))[: size or None])


class Ranked(NamedTuple):
    rivals: Ints  # shape: (queries, FILTERS, 2); how many score above the answer, and level
    top: Ints  # shape: (queries, TOP); unfiltered, and −1 past the last scored entity

    @property
    def mrr(self) -> float:
        return float((1 / mean_rank(*self.rivals[:, FILTERS.index("time")].T)).mean())


@dataclass(frozen=True)
class Evaluator:
    graph: Graph  # every fact that is true, whatever its split

    def rank(
        self,
        score: Scorer,
        queries: Edges,
        frozen_at: Time | None = None,
        watch: Callable[[list[slice]], Iterable[slice]] = iter,
    ) -> Ranked:
        """Each time's queries see the facts before it, or only those before `frozen_at`."""
        count = len(queries.day)
        ranked = Ranked(np.zeros((count, len(FILTERS), 2), int), np.zeros((count, TOP), int))
        frozen = None if frozen_at is None else self.graph.before(frozen_at)
        for part in watch(runs_of(queries.day)):
            at = self.graph.time_at(queries.day.item(part.start))
            history = self.graph.before(at) if frozen is None else frozen
            ranked.rivals[part], ranked.top[part] = self._rank_at(
                score, history, queries.take(part), at
            )
        return ranked

    def first_seen(self, queries: Edges) -> Ints:
        """The first day on which each query's fact was true."""
        triples, days = self._first_days
        return days[triples.searchsorted(self._triples(queries))]

    def removed(self, queries: Edges, top: Ints, kind: Filter) -> Mask:
        """Which of each query's best answers are true too, and so no rivals under a filter."""
        found = np.zeros(top.shape, bool)
        triples = self._questions(queries)[:, None] * len(self.graph.keys) + top
        for part in runs_of(queries.day) if kind != "raw" else ():
            at = self.graph.time_at(queries.day.item(part.start))
            true = self._filters(at)[FILTERS.index(kind)]
            found[part] = true.take(true.searchsorted(triples[part]), mode="clip") == triples[part]
        return found & (top >= 0) & (top != queries.object[:, None])

    def _filters(self, at: Time) -> tuple[Ints, Ints]:
        today = np.arange(*self.graph.start.searchsorted([at.first, at.last + 1]))
        return np.sort(self._triples(Edges.of(self.graph, today))), self._first_days[0]

    def _rank_at(self, score: Scorer, history: Graph, queries: Edges, at: Time) -> Ranked:
        # A question is asked once, in an order that tells nothing of its answers.
        asked, row = np.unique(self._questions(queries), return_inverse=True)
        entities, count, filters = len(self.graph.keys), len(row), self._filters(at)
        ranked = Ranked(np.zeros((count, len(FILTERS), 2), int), np.zeros((count, TOP), int))
        size = max(1, _BATCH_CELLS // entities)
        for first in range(0, len(asked), size):
            batch = asked[first : first + size]
            pairs = np.column_stack(np.divmod(batch, 2 * len(self.graph.relations)))
            scores = checked_scores(score(history, pairs, at), len(batch), entities)
            top = np.empty((len(batch), TOP), int)
            on_all_cores(_best, scores, top)
            members = np.flatnonzero((row >= first) & (row < first + size))
            rows, rivals = row[members] - first, ranked.rivals[members]
            gold = queries.object[members]
            on_all_cores(_count_rivals, scores, rows, gold, batch * entities, filters, rivals)
            ranked.rivals[members], ranked.top[members] = rivals, top[rows]
        return ranked

    def _questions(self, edges: Edges) -> Ints:
        return edges.subject.astype(np.int64) * 2 * len(self.graph.relations) + edges.relation

    def _triples(self, edges: Edges) -> Ints:
        return self._questions(edges) * len(self.graph.keys) + edges.object

    @cached_property
    def _first_days(self) -> tuple[Ints, Ints]:
        edges = Edges.of(self.graph)
        triples, firsts = np.unique(self._triples(edges), return_index=True)
        return triples, edges.day[firsts]


def runs_of(values: Ints) -> list[slice]:
    """The stretches of equal values."""
    cuts = [0, *(np.flatnonzero(np.diff(values)) + 1).tolist(), len(values)]
    return [slice(*ends) for ends in pairwise(cuts) if len(values)]


def checked_scores(given: Scores, queries: int, entities: int) -> Scores:
    scores = np.asarray(given)
    if scores.shape != (queries, entities):
        raise HarnessError(f"The scores have the shape {scores.shape}, not {(queries, entities)}.")
    # Never narrowed, since that would tie scores which differ by little.
    scores = np.ascontiguousarray(scores, np.float32 if scores.dtype == np.float32 else np.float64)
    if np.isnan(scores.max()):
        raise HarnessError("A score is NaN, so its rank is undefined.")
    return scores


@compiled
def above_and_level(scores: Scores, own: float) -> tuple[int, int]:
    above = level = 0
    for entity in range(len(scores)):
        above += scores[entity] > own
        level += scores[entity] == own
    return above, level


@compiled
def _best(part: int, parts: int, scores: Scores, top: Ints) -> None:
    for row in range(part, len(scores), parts):
        line, best, floor = scores[row], top[row], -np.inf
        best[:] = -1
        for entity in range(len(line)):
            if line[entity] > floor:
                place = TOP - 1
                while place and (best[place - 1] < 0 or line[best[place - 1]] < line[entity]):
                    best[place] = best[place - 1]
                    place -= 1
                best[place] = entity
                if best[-1] >= 0:
                    floor = line[best[-1]]


@compiled
def _count_rivals(
    part: int,
    parts: int,
    scores: Scores,
    rows: Ints,
    gold: Ints,
    bases: Ints,
    filters: tuple[Ints, Ints],
    rivals: Ints,
) -> None:
    """A filter is the sorted true triples, each coded as its question's base plus the answer."""
    for query in range(part, len(rows), parts):
        line, base = scores[rows[query]], bases[rows[query]]
        own = line[gold[query]]
        above, level = above_and_level(line, own)
        rivals[query, :, 0], rivals[query, :, 1] = above, level - 1
        for kind in range(len(filters)):  # the last of FILTERS removes nothing
            true = filters[kind]
            for i in range(np.searchsorted(true, base), np.searchsorted(true, base + len(line))):
                if true[i] - base != gold[query]:
                    rivals[query, kind, 0] -= line[true[i] - base] > own
                    rivals[query, kind, 1] -= line[true[i] - base] == own
