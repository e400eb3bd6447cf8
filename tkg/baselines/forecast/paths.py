"""What the forecasters that walk the graph share: hops, pruning, and sums over groups."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tkg.baselines.forecast.history import History, offsets_of, order_by
from tkg.baselines.forecast.neural import on_device
from tkg.baselines.forecast.sampling import Drawn
from tkg.graph.graph import Ints

LOOP = -1  # the edge by which a path stays where it is


class Hop(NamedTuple):
    """The last edges of some paths."""

    parent: Ints  # the position of each path in the hop before
    edge: Ints  # in `History.neighbours`, or LOOP
    relation: Ints  # a loop's is the number of relations
    entity: Ints  # where it ends
    step: Ints

    @classmethod
    def along(cls, past: History, drawn: Drawn) -> Hop:
        edges, edge = past.neighbours, drawn.edge
        return cls(*drawn, edges.relation[edge], edges.object[edge], edges.step[edge])

    def with_loops(self, past: History, entity: Ints, step: Ints) -> Hop:
        """And a loop for each of the paths that it goes on from."""
        parent = np.arange(len(entity))
        stay = np.full_like(parent, LOOP), np.full_like(parent, past.relations)
        return Hop(*map(np.concatenate, zip(self, (parent, *stay, entity, step), strict=True)))

    def take(self, which: Ints) -> Hop:
        return Hop(*(column[which] for column in self))


def facts_along(past: History, hops: Sequence[Hop], position: int) -> tuple[int, ...]:
    """The facts of the path that ends at a position of the last hop."""
    facts = []
    for hop in reversed(hops):
        if hop.edge[position] != LOOP:
            facts.append(past.neighbours.fact.item(hop.edge[position]))
        position = hop.parent.item(position)
    return tuple(reversed(facts))


def best_of_each(groups: Ints, cost: Tensor, most: int) -> Ints:
    """Pruning: the positions of each group's cheapest members. No cost is negative."""
    order = order_by(cost.detach().float().abs().cpu().numpy().view(np.int32))  # bits sort alike
    order = order[order_by(groups[order])]
    return order[np.arange(len(order)) - offsets_of(groups, 1)[groups[order]] < most]


def reduce_groups(values: Tensor, groups: Tensor, count: int, how: str) -> Tensor:
    return values.new_zeros(count).scatter_reduce(0, groups, values, how, include_self=False)


def log_softmax_within(logits: Tensor, groups: Tensor, count: int) -> Tensor:
    logits = logits.float()
    logits = logits - reduce_groups(logits.detach(), groups, count, "amax").index_select(0, groups)
    return logits - reduce_groups(logits.exp(), groups, count, "sum").log().index_select(0, groups)


def spread_out(query: Ints, entity: Ints, values: Tensor, shape: tuple[int, int]) -> Tensor:
    """Scores of every entity, from those of the distinct (query, entity) that have one."""
    scores = values.new_full(shape, -torch.inf)
    scores[on_device(query), on_device(entity)] = values
    return scores
