"""Draws past edges of entities, for the forecasters that search or aggregate neighbourhoods."""

from typing import NamedTuple

import numpy as np

from tkg.baselines.forecast.history import STEPS, History, Neighbours
from tkg.core.compiled import compiled, on_all_cores
from tkg.graph.graph import Ints

_FLOOR = 1e-9  # the weight that even the oldest edge keeps


class Drawn(NamedTuple):
    parent: Ints  # the position of the entity that the edge was drawn for; sorted
    edge: Ints  # its position in `Neighbours`


def draw_edges(
    past: Neighbours, entities: Ints, before: Ints, count: int, decay: float, salts: Ints
) -> Drawn:
    """Up to `count` edges of each entity from before its step, without replacement.

    An edge's weight is exp(−decay × age) + 1e-9. A draw depends on its own salt alone, so that
    the other queries of a batch cannot change it.
    """
    edges = np.full((len(entities), count), -1, np.int64)
    arguments = (np.ascontiguousarray(array, np.int64) for array in (entities, before, salts))
    on_all_cores(_draw, past, *arguments, decay, edges)
    parent, place = np.nonzero(edges >= 0)
    return Drawn(parent, edges[parent, place])


def latest_edges(past: History, entities: Ints, before: Ints, count: int) -> Drawn:
    """The last `count` edges of each entity from before its step."""
    codes, offsets = past.occasions
    stop = offsets[codes.searchsorted(entities.astype(np.int64) * STEPS + before)]
    return ranges(np.maximum(stop - count, past.neighbours.offsets[entities]), stop)


def earlier_answers(
    past: History, subject: Ints, relation: Ints, before: Ints
) -> tuple[Ints, Ints]:
    """Each query's position, and each distinct answer that it has had before its step."""
    codes, first_steps = past.first_steps
    base = (subject.astype(np.int64) * past.relations + relation) * past.entities
    query, triple = ranges(codes.searchsorted(base), codes.searchsorted(base + past.entities))
    known = first_steps[triple] < before[query]
    return query[known], codes[triple[known]] % past.entities


def ranges(first: Ints, stop: Ints, most: int | None = None) -> Drawn:
    """Every position of each range, or `most` that are evenly spaced."""
    sizes = np.minimum(stop - first, most) if most else stop - first
    parent = np.repeat(np.arange(len(sizes)), sizes)
    place = np.arange(len(parent)) - (sizes.cumsum() - sizes)[parent]
    return Drawn(parent, first[parent] + place * (stop - first)[parent] // sizes[parent])


@compiled
def _draw(
    part: int,
    parts: int,
    past: Neighbours,
    entities: Ints,
    before: Ints,
    salts: Ints,
    decay: float,
    into: Ints,
) -> None:
    count, offsets, steps = into.shape[1], past.offsets, past.step
    for row in range(part, len(entities), parts):
        first = offsets[entities[row]]
        stop = first + np.searchsorted(steps[first : offsets[entities[row] + 1]], before[row])
        if stop - first <= count:
            for i in range(stop - first):
                into[row, i] = first + i
            continue
        # Edges that are e^-8 as likely as `count` others are as good as never drawn.
        oldest = steps[stop - count] - 8 / (decay + 1e-12)
        if np.exp(-decay * (before[row] - oldest)) > _FLOOR:
            first += np.searchsorted(steps[first:stop], oldest)
        # Each edge rings after an exponential wait at its own rate; the first to ring are drawn.
        waits, weight = np.empty(stop - first), 0.0
        for i in range(len(waits)):
            if i == 0 or steps[first + i] != steps[first + i - 1]:
                weight = np.exp(-decay * (before[row] - steps[first + i])) + _FLOOR
            waits[i] = -np.log(_uniform(salts[row], stop - first - i)) / weight
        drawn = np.argpartition(waits, count - 1)
        for i in range(count):
            into[row, i] = first + drawn[i]


@compiled
def _uniform(salt: int, counter: int) -> float:
    """The SplitMix64 generator, which can be read at any position."""
    bits = np.uint64(salt) * np.uint64(0xD1342543DE82EF95)
    bits += np.uint64(counter) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return (float(bits >> np.uint64(11)) + 0.5) / 2.0**53
