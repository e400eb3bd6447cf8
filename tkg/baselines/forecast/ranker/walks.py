"""Random walks from a query's subject, along each entity's strongest links only.

Several walks, called channels, are taken at once. They differ in how much each hop favours
recent links, and in whether the first hop heeds the relation asked about.
"""

from typing import NamedTuple

import numpy as np

from tkg.baselines.forecast.history import offsets_of, order_by
from tkg.baselines.forecast.ranker.counts import (
    FAST,
    SLOW,
    TOTAL,
    WEEKLY,
    Counts,
    Floats,
    Layout,
)
from tkg.core.compiled import compiled
from tkg.graph.graph import Ints

# The first hop of the last channels follows the same relation, and the rules.
FIRST_HOP = np.array([FAST, FAST, WEEKLY, SLOW, TOTAL])
SAME_RELATION, BY_RULES, BY_LIFT = range(len(FIRST_HOP), len(FIRST_HOP) + 3)
CHANNELS = len(FIRST_HOP) + 3
_SECOND_HOP = np.array([FAST, TOTAL, WEEKLY, FAST, TOTAL, SLOW, WEEKLY, TOTAL])
_THIRD_HOP = np.array([FAST, TOTAL, WEEKLY, TOTAL, FAST, SLOW, TOTAL, WEEKLY])

_LINKS = 48  # followed from each entity
_POPULAR = 24  # objects of a relation that are always considered


class Transitions(NamedTuple):
    offsets: Ints  # entity → its strongest links, strongest first
    object: Ints
    second: Floats  # the chance of taking a link; shape: (links, CHANNELS)
    third: Floats
    popular_offsets: Ints  # relation → its usual subjects
    popular: Ints


def strongest_links(layout: Layout, counts: Counts) -> Transitions:
    subject = np.repeat(np.arange(len(counts.entities)), np.diff(layout.entity_pairs))
    offsets, pairs = _strongest(subject, len(counts.entities), counts.pairs, _LINKS)
    # An entity that has hardly been active passes little on.
    chances = counts.pairs[pairs, : TOTAL + 1] / (counts.entities[subject[pairs], : TOTAL + 1] + 1)
    by_relation, roles = _strongest(
        layout.role_relation, len(counts.relations), counts.roles, _POPULAR
    )
    second, third = (chances.take(hop, axis=1) for hop in (_SECOND_HOP, _THIRD_HOP))
    return Transitions(
        offsets, layout.pair_object[pairs], second, third, by_relation, layout.role_entity[roles]
    )


def _strongest(groups: Ints, count: int, table: Floats, most: int) -> tuple[Ints, Ints]:
    """Offsets, and the rows of each group that have been most active."""
    strength = 2 * table[:, WEEKLY] + table[:, SLOW] + np.float32(0.1) * table[:, TOTAL]
    rows = np.flatnonzero(strength)
    rows = rows[order_by(2**31 - 1 - strength[rows].view(np.int32))]  # bits sort like values
    rows = rows[order_by(groups[rows])]
    rows = rows[np.arange(len(rows)) - offsets_of(groups[rows], count)[groups[rows]] < most]
    return offsets_of(groups[rows], count), rows


class Reached(NamedTuple):
    """Scratch space for one query. Entities get slots as they are reached, and keep it dense."""

    used: Ints  # the number of slots, as its one element
    slot: Ints  # per entity; −1 until it is reached
    entity: Ints  # per slot
    mass: Floats  # shape: (slots, hops, CHANNELS)


def scratch_space(entities: int, hops: int) -> Reached:
    slots = np.full(entities, -1, np.int32)
    mass = np.empty((entities, hops, CHANNELS), np.float32)
    return Reached(np.zeros(1, np.int32), slots, np.empty_like(slots), mass)


@compiled
def reach(count: Ints, slot: Ints, entities: Ints, mass: Floats, entity: int) -> int:
    """An entity's slot. Takes `Reached` apart, since a tuple of arrays is slow to pass."""
    if slot[entity] < 0:
        slot[entity], entities[count[0]] = count[0], entity
        for hop in range(mass.shape[1]):
            for channel in range(CHANNELS):
                mass[count[0], hop, channel] = 0
        count[0] += 1
    return slot[entity]


@compiled
def largest(values: Floats, most: int) -> Ints:
    if len(values) <= most:
        return np.arange(len(values))
    return np.argpartition(-values, most)[:most]


@compiled
def heaviest(reached: Reached, hop: int, most: int) -> Ints:
    mass = reached.mass
    totals = np.zeros(reached.used[0], np.float32)
    for slot in range(len(totals)):
        for channel in range(CHANNELS):
            totals[slot] += mass[slot, hop, channel]
    return largest(totals, most)


@compiled
def spread(reached: Reached, links: Transitions, chances: Floats, frontier: Ints, hop: int) -> None:
    """Take one more hop from the frontier's slots."""
    count, slots, entities, mass = reached
    offsets, objects = links.offsets, links.object
    for slot in frontier:
        for link in range(offsets[entities[slot]], offsets[entities[slot] + 1]):
            target = slots[objects[link]]
            if target < 0:
                target = reach(count, slots, entities, mass, objects[link])
            for channel in range(CHANNELS):
                mass[target, hop + 1, channel] += mass[slot, hop, channel] * chances[link, channel]
