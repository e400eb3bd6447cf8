"""What has happened up to one step, counted at five levels of detail.

A triple is (subject, relation, object); a pair drops the relation; a role drops the object.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tkg.baselines.forecast.history import History, offsets_of, order_by
from tkg.core.compiled import compiled, on_all_cores
from tkg.graph.graph import Ints

Floats = NDArray[np.float32]

HALF_LIVES = np.array([1.0, 5.0, 30.0, np.inf])  # in steps
# Columns of every table of counts. Times are given as 1 / age, so that "never" is 0.
FAST, WEEKLY, SLOW, TOTAL, LAST, PREVIOUS, FIRST, RUN, STEPS = range(9)
COUNTS = 9
# Further columns for a group of triples: how many there are, how many held at the last step,
# began there, and ended just before; how many are new lately; and how long the ended ones held.
DISTINCT, HOLDING, BEGAN, ENDED, NEW, ENDED_LATELY, DURATION = range(COUNTS, COUNTS + 7)
TURNOVER = COUNTS + 7


class Layout(NamedTuple):
    """Every triple of a history, sorted by subject, object and relation, and how they group."""

    relation: Ints  # per triple
    object: Ints
    pair: Ints
    role: Ints
    pair_triples: Ints  # offsets: pair → triples
    pair_object: Ints
    entity_pairs: Ints  # offsets: entity → pairs
    role_triples: Ints  # offsets: role → `by_role`
    by_role: Ints  # triples
    role_entity: Ints
    role_relation: Ints
    entity_roles: Ints  # offsets: entity → roles


class Counts(NamedTuple):
    triples: Floats  # shape: (triples, COUNTS)
    pairs: Floats  # the others: (groups, TURNOVER)
    roles: Floats
    entities: Floats
    relations: Floats


class HistoryCounter:
    def __init__(self, past: History) -> None:
        self.past, edges = past, past.edges
        order = order_by(edges.relation)
        for column in (edges.object, edges.subject):
            order = order[order_by(column[order])]
        of_edge, heads = _groups(order, edges.subject, edges.object, edges.relation)
        subject, object_, relation = (
            edges.subject[heads],
            edges.object[heads],
            edges.relation[heads],
        )
        pair, pair_heads = _groups(np.arange(len(heads)), subject, object_)
        by_role = order_by(relation)
        by_role = by_role[order_by(subject[by_role])]
        role, role_heads = _groups(by_role, subject, relation)
        self.layout = Layout(
            relation,
            object_,
            pair,
            role,
            offsets_of(pair, len(pair_heads)),
            object_[pair_heads],
            offsets_of(subject[pair_heads], past.entities),
            offsets_of(role, len(role_heads)),
            by_role,
            subject[role_heads],
            relation[role_heads],
            offsets_of(subject[role_heads], past.entities),
        )
        self._of_edge = of_edge
        self._groups = pair, role, subject, relation
        self._sizes = len(pair_heads), len(role_heads), past.entities, past.relations

    def before(self, step: int) -> Counts:
        """Triples that come only later are there too, with every count at 0."""
        known = self.past.edges_before(step)
        of_edge, ages = self._of_edge[:known], step - self.past.step[:known]
        decay = np.exp2(-np.arange(step + 1)[:, None] / HALF_LIVES).astype(np.float32)
        decay[decay < 1e-12] = 0  # denormal numbers are slow
        triples = np.zeros((len(self.layout.pair), COUNTS), np.float32)
        _count(of_edge, ages, decay, triples)
        tables = tuple(np.zeros((size, TURNOVER), np.float32) for size in self._sizes)
        on_all_cores(_count_groups, of_edge, ages, decay, triples, self._groups, tables)
        return Counts(triples, *tables)


def _groups(order: Ints, *columns: Ints) -> tuple[Ints, Ints]:
    """Each row's group, and each group's first row, given an order that sorts the columns."""
    is_head = np.zeros(len(order), bool)
    for column in columns:
        is_head |= np.diff(column[order], prepend=-1) != 0
    groups = np.empty(len(order), np.int32)
    groups[order] = is_head.cumsum() - 1
    return groups, order[is_head]


@compiled
def _count(groups: Ints, ages: Ints, decay: Floats, table: Floats) -> None:
    for edge in range(len(ages)):  # oldest first
        group, age = groups[edge], ages[edge]
        for rate in range(len(HALF_LIVES)):
            table[group, rate] += decay[age, rate]
        last, now = table[group, LAST], np.float32(1 / age)
        if last != now:
            follows = last == np.float32(1 / (age + 1))
            table[group, RUN] = table[group, RUN] + 1 if follows else 1
            table[group, PREVIOUS], table[group, LAST] = last, now
            table[group, STEPS] += 1
            if not last:
                table[group, FIRST] = now


@compiled
def _count_groups(
    part: int,
    parts: int,
    of_edge: Ints,
    ages: Ints,
    decay: Floats,
    triples: Floats,
    levels: tuple[Ints, ...],
    tables: tuple[Floats, ...],
) -> None:
    for level in range(part, len(levels), parts):
        groups, table = levels[level], tables[level]
        _count(groups[of_edge], ages, decay, table)
        for triple in range(len(triples)):
            last = triples[triple, LAST]
            if last:
                group, holds = groups[triple], last == 1
                table[group, DISTINCT] += 1
                table[group, HOLDING] += holds
                table[group, BEGAN] += holds & (triples[triple, RUN] == 1)
                table[group, ENDED] += last == 0.5
                table[group, NEW] += decay[round(1 / triples[triple, FIRST]), WEEKLY]
                if not holds:
                    table[group, ENDED_LATELY] += decay[round(1 / last), WEEKLY]
                    table[group, DURATION] += triples[triple, RUN]
        for group in range(len(table)):
            table[group, DURATION] /= max(1, table[group, DISTINCT] - table[group, HOLDING])
