"""IMR: search paths hop by hop, update the question along each, and score by three indicators."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from tkg.baselines.forecast.history import STEPS, History
from tkg.baselines.forecast.imr.distances import translation_error
from tkg.baselines.forecast.imr.entities import Entities
from tkg.baselines.forecast.imr.settings import INDICATORS, ImrSettings
from tkg.baselines.forecast.neural import Network, Queries, on_device, rows
from tkg.baselines.forecast.paths import LOOP, Hop, best_of_each, reduce_groups, spread_out
from tkg.baselines.forecast.sampling import draw_edges
from tkg.graph.graph import Ints

_MARGIN_WEIGHT = 0.1
_AGES = 1 << 12  # older edges count as this old


class Paths(NamedTuple):
    """The paths of one length."""

    query: Ints
    hop: Hop
    indicators: Tensor  # shape: (paths, INDICATORS); lower is better
    score: Tensor  # higher is better


class Beam(NamedTuple):
    hops: list[Paths]
    question: Tensor  # subject + relation, per query
    discontinuity: Tensor


class IMR(Network[ImrSettings]):
    in_use: Tensor

    def __init__(self, settings: ImrSettings, entities: int, relations: int, states: int) -> None:
        super().__init__(settings)
        dimension = settings.dimension
        self.entities = Entities(entities, states, dimension, settings.bases)
        self.relations = nn.Parameter(0.02 * torch.randn(relations + 1, dimension))  # and the loop
        self.log_weights = nn.Parameter(torch.zeros(len(INDICATORS)))
        in_use = torch.tensor([float(name in settings.indicators) for name in INDICATORS])
        self.register_buffer("in_use", in_use, persistent=False)

    @classmethod
    def sizes_of(cls, past: History) -> dict[str, int]:
        return super().sizes_of(past) | {"states": len(past.occasions[0])}

    def prepare(self, past: History) -> None:
        self.entities.states.copy_(on_device(past.occasions[0]))

    def forward(self, past: History, queries: Queries) -> Tensor:
        query, entity, chance = self._aggregate(self.search(past, queries).hops, len(queries.step))
        return spread_out(query, entity, chance, (len(queries.step), past.entities))

    def loss(self, past: History, queries: Queries, answers: Ints) -> Tensor:
        settings, count = self.settings, len(answers)
        search = self.search(past, queries)
        query, entity, chance = self._aggregate(search.hops, count)
        target = on_device(entity == answers[query]) * (1 - settings.smoothing)
        target = target + settings.smoothing / past.entities
        chance = chance.clamp(1e-9, 1 - 1e-6)
        entropy = -(target * chance.log() + (1 - target) * (-chance).log1p())  # equation 9
        # The true answer should match the question better than a path's end does.
        true, _ = self.entities(answers, queries.step, np.zeros_like(answers))
        own = (search.question - true).abs().sum(dim=1)
        first = search.hops[0]
        lead = rows(own, first.query) - first.indicators[:, 0]
        margin = (settings.margin + lead).relu() * on_device(
            first.hop.entity != answers[first.query]
        )
        penalties = _MARGIN_WEIGHT * margin.mean() + settings.continuity * search.discontinuity
        return entropy.sum() / count + penalties

    def search(self, past: History, queries: Queries) -> Beam:
        settings, edges = self.settings, past.neighbours
        subject, _ = self.entities(queries.subject, queries.step, np.zeros_like(queries.step))
        asked = rows(self.relations, queries.relation)
        question, nothing = subject + asked, subject.new_zeros(1, subject.shape[1])
        # The paths that go on: at first, an empty one for each query.
        query: Ints = np.arange(len(queries.step))
        kept = query
        entity, step, subject_left, relation_left = queries.subject, queries.step, subject, asked
        hops, discontinuity = [], subject.new_zeros(())
        for hop in range(settings.hops):
            count = settings.next_edges if hop else settings.first_edges
            salts = queries.salts(query, entity, step) + hop
            new = Hop.along(past, draw_edges(edges, entity, step, count, settings.age_decay, salts))
            if not hop:  # the loop lets an entity be its own answer
                new = new.with_loops(past, entity, step)
            source, edge, relation, entity, step = new
            query = query[source]
            vectors, node, penalty = self._nodes(entity, step, queries.step[query])
            zero = np.zeros_like(node)
            indicators = torch.stack(
                [
                    translation_error((question, nothing, vectors), np.stack([query, zero, node])),
                    translation_error(  # equation 6
                        (relation_left, nothing, self.relations), np.stack([source, zero, relation])
                    ),
                    translation_error(  # equation 7
                        (subject_left, self.relations, vectors), np.stack([source, relation, node])
                    ),
                ],
                dim=1,
            )
            score = -(indicators * (self.log_weights.exp() * self.in_use)).sum(dim=1)  # equation 8
            hops.append(Paths(query, new._replace(parent=kept[source]), indicators, score))
            discontinuity = discontinuity + penalty
            kept = np.flatnonzero(edge != LOOP)
            kept = kept[best_of_each(query[kept], -score.detach()[on_device(kept)], settings.keep)]
            taken = rows(self.relations, relation[kept])
            before = on_device(source[kept])
            subject_left = subject_left.index_select(0, before) + taken  # equation 3
            relation_left = relation_left.index_select(0, before) - taken  # equation 4
            query, entity, step = query[kept], entity[kept], step[kept]
        return Beam(hops, question, discontinuity)

    def _nodes(self, entity: Ints, step: Ints, now: Ints) -> tuple[Tensor, Ints, Tensor]:
        """The vector of each distinct (entity, step, age), and which one each path ends in."""
        age = np.minimum(now - step, _AGES - 1)
        codes = (entity.astype(np.int64) * STEPS + step) * _AGES + age
        codes, node = np.unique(codes, return_inverse=True)
        rest, age = np.divmod(codes, _AGES)
        entity, step = np.divmod(rest, STEPS)
        vectors, penalty = self.entities(entity, step + 1, age)
        return vectors, node, penalty

    def _aggregate(self, hops: list[Paths], queries: int) -> tuple[Ints, Ints, Tensor]:
        """Each (query, entity) that a path reaches, with its chance."""
        columns = ([paths.query, paths.hop.entity, paths.hop.step] for paths in hops)
        query, entity, step = np.hstack(list(columns)).astype(np.int64)
        score, entities = torch.cat([paths.score for paths in hops]), len(self.entities.static)
        nodes, node = np.unique((query * entities + entity) * STEPS + step, return_inverse=True)
        best = reduce_groups(score, on_device(node), len(nodes), "amax")
        owner = on_device(nodes // STEPS // entities)

        def per_query(values: Tensor, how: str) -> Tensor:
            return reduce_groups(values, owner, queries, how).index_select(0, owner)

        centred = best - per_query(best, "mean")
        standard = centred / (per_query(centred**2, "mean") + 1e-6).sqrt()
        weight = (standard - per_query(standard.detach(), "amax")).exp()
        pairs, pair = np.unique(nodes // STEPS, return_inverse=True)
        chance = weight / per_query(weight, "sum")
        chance = reduce_groups(chance, on_device(pair), len(pairs), self.settings.over_times)
        return pairs // entities, pairs % entities, chance
