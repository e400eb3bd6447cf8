"""The past as every forecaster reads it: edges in both directions, at numbered steps of time."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from tkg.core.ranks import Edges, runs_of
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time

_FAR_AHEAD = 100_000  # steps; by then all of the past is equally old
STEPS = 1 << 24  # an entity and a step are coded as entity × STEPS + step


class Neighbours(NamedTuple):
    """Edges by subject and then time, so that an entity's past is a slice."""

    offsets: Ints
    relation: Ints
    object: Ints
    step: Ints
    fact: Ints


class Questions(NamedTuple):
    """The distinct queries of one step, each with all of its answers."""

    step: int
    queries: Ints  # shape: (queries, 2)
    offsets: Ints  # into `answers`
    answers: Ints

    def chunks(self, size: int) -> Iterator[Questions]:
        for first in range(0, len(self.queries), size):
            queries, offsets = self.queries[first : first + size], self.offsets[first:][: size + 1]
            answers = self.answers[offsets[0] : offsets[-1]]
            yield Questions(self.step, queries, offsets - offsets[0], answers)


class History:
    """A step is a timestamp's rank, so that days, weeks and years need no separate settings."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.edges = graph, Edges.of(graph)
        self.entities, self.relations = len(graph.keys), 2 * len(graph.relations)
        is_new = np.diff(self.edges.day, prepend=self.edges.day[:1] - 1) > 0
        self.days, self.step = self.edges.day[is_new], is_new.cumsum(dtype=np.int32) - 1

    @staticmethod
    @lru_cache(maxsize=1)  # one time's queries come in several batches
    def of(graph: Graph) -> History:
        return History(graph)

    def step_at(self, time: Time) -> int:
        """A time past the last fact is counted on at the usual distance between timestamps."""
        if len(self.days) < 2 or time.first <= self.days[-1]:
            return int(self.days.searchsorted(time.first))
        gaps = (time.first - self.days[-1]) / np.median(np.diff(self.days))
        return len(self.days) - 1 + min(max(1, round(gaps)), _FAR_AHEAD)

    def edges_before(self, step: int) -> int:
        return int(self.step.searchsorted(np.int32(step)))

    def questions(self, first_step: int, stop_step: int) -> Iterator[Questions]:
        offset = self.edges_before(first_step)
        for run in runs_of(self.step[offset : self.edges_before(stop_step)]):
            edges = self.edges.take(slice(offset + run.start, offset + run.stop))
            codes = edges.subject.astype(np.int64) * self.relations + edges.relation
            order = codes.argsort(kind="stable")
            asked, firsts = np.unique(codes[order], return_index=True)
            queries = np.column_stack(np.divmod(asked, self.relations))
            step = self.step.item(offset + run.start)
            yield Questions(step, queries, np.append(firsts, len(order)), edges.object[order])

    @cached_property
    def neighbours(self) -> Neighbours:
        edges = self.edges
        order = order_by(edges.subject)
        columns = edges.relation, edges.object, self.step, edges.fact
        return Neighbours(offsets_of(edges.subject, self.entities), *(c[order] for c in columns))

    @cached_property
    def occasions(self) -> tuple[Ints, Ints]:
        """The sorted code of each (entity, step) with edges, and offsets into `neighbours`."""
        edges = self.neighbours
        codes = np.repeat(np.arange(self.entities) * STEPS, np.diff(edges.offsets)) + edges.step
        firsts = np.flatnonzero(np.diff(codes, prepend=-1))
        return codes[firsts], np.append(firsts, len(codes))

    @cached_property
    def by_relation(self) -> list[Ints]:
        """The positions of each relation's edges, in time order."""
        relation = self.edges.relation
        return np.split(order_by(relation), offsets_of(relation, self.relations)[1:-1])

    @cached_property
    def first_steps(self) -> tuple[Ints, Ints]:
        """The sorted code of each distinct (subject, relation, object), and its first step."""
        edges = self.edges
        asked = edges.subject.astype(np.int64) * self.relations + edges.relation
        codes, firsts = np.unique(asked * self.entities + edges.object, return_index=True)
        return codes, self.step[firsts]

    def repeats(self, query: Ints, answer: int) -> list[int]:
        """The last few facts that gave this answer to this query."""
        own = self.past_of(query[0])
        return own.fact[(own.relation == query[1]) & (own.object == answer)][-10:].tolist()

    def past_of(self, entity: int) -> Neighbours:
        """One entity's edges, oldest first."""
        offsets, *columns = self.neighbours
        return Neighbours(offsets, *(c[offsets[entity] : offsets[entity + 1]] for c in columns))


def offsets_of(groups: Ints, count: int) -> Ints:
    """Where each group begins, once members are sorted by group."""
    return np.append(0, np.bincount(groups, minlength=count).cumsum())


def order_by(groups: Ints) -> Ints:
    """A stable argsort. Sorting values vectorises, and is several times faster."""
    return np.sort(groups.astype(np.int64) << 32 | np.arange(len(groups))) & 0xFFFFFFFF
