"""xERTE (Han et al. 2021): attention flows from the query through a sampled, pruned graph."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from tkg.baselines.forecast.history import STEPS, History
from tkg.baselines.forecast.neural import Queries, on_device, rows
from tkg.baselines.forecast.paths import LOOP, Hop, best_of_each, log_softmax_within, reduce_groups
from tkg.baselines.forecast.published.settings import XerteSettings
from tkg.baselines.forecast.published.walking import Walker, WalkingSystem, Walks, ages
from tkg.baselines.forecast.sampling import draw_edges
from tkg.graph.graph import Ints


class Xerte(Walker[XerteSettings]):
    combine = "sum"

    def __init__(self, settings: XerteSettings, entities: int, relations: int) -> None:
        super().__init__(settings, entities, relations)
        width = settings.dimension
        self.of_time, self.update = nn.Linear(width, width), nn.Linear(width, width)
        # W_sub and W_obj, each over [node ‖ edge's relation ‖ query], kept as a sum of parts.
        self.of_source, self.of_target = nn.Linear(width, width), nn.Linear(width, width)
        self.of_edge, self.of_query = nn.Linear(width, 2 * width), nn.Linear(2 * width, 2 * width)

    def loss(self, past: History, queries: Queries, answers: Ints) -> Tensor:
        hops, query, chance = self.walk(past, queries)
        found = chance * on_device(hops[-1].entity == answers[query])
        return -(reduce_groups(found, on_device(query), len(answers), "sum") + 1e-4).log().mean()

    def walk(self, past: History, queries: Queries) -> Walks:
        settings, clock = self.settings, self.of_time(self.clock()).float() / 4
        query: Ints = np.arange(len(queries.step))
        entity, step, node = (
            queries.subject,
            queries.step,
            rows(self.entities, queries.subject) + clock[0],
        )
        asked = self.of_query(torch.cat([node, rows(self.relations, queries.relation)], dim=1))
        by_relation, attention = self.of_edge(self.relations), node.new_ones(len(query))
        hops: list[Hop] = []
        for depth in range(settings.hops):
            count = settings.next_edges if depth else settings.first_edges
            drawn = draw_edges(
                past.neighbours, entity, step, count, 1.0, queries.salts(query, entity, step)
            )
            hop = Hop.along(past, drawn).with_loops(past, entity, step)
            owner, source = query[hop.parent], on_device(hop.parent)
            target = rows(self.entities, hop.entity) + rows(clock, ages(queries, owner, hop.step))
            left, right = (rows(by_relation, hop.relation) + rows(asked, owner)).chunk(2, dim=1)
            left, right = (
                left + rows(self.of_source(node), hop.parent),
                right + self.of_target(target),
            )
            share = log_softmax_within((left * right).sum(dim=1), source, len(node)).exp()
            flow = share * attention.index_select(0, source)
            if depth == settings.hops - 1:
                return Walks([*hops, hop], owner, flow)
            # A node that stays takes in its neighbours, against the direction of the flow.
            heard = torch.zeros_like(node).index_add(0, source, share[:, None] * target)
            updated = leaky_relu(self.update(heard.lerp(node, settings.own_share))).float()
            target = torch.cat([target[hop.edge != LOOP], updated])
            # Edges into one (entity, time) add up; its strongest edge stands for it.
            codes = (owner * past.entities + hop.entity) * STEPS + hop.step
            distinct, merged = np.unique(codes, return_inverse=True)
            total = reduce_groups(flow, on_device(merged), len(distinct), "sum")
            strongest = best_of_each(merged, 1 / flow, 1)
            kept = best_of_each(owner[strongest], 1 / total, settings.keep)
            hops.append(hop.take(strongest[kept]))
            query, entity, step = owner[strongest[kept]], hops[-1].entity, hops[-1].step
            node, attention = rows(target, strongest[kept]), rows(total, kept)
        raise AssertionError("there is at least one hop")


class System(WalkingSystem[XerteSettings]):
    network_class = Xerte
