"""RE-NET (Jin et al. 2020): recurrent networks over an entity's aggregated neighbourhoods."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout

from tkg.baselines.forecast.history import STEPS, History
from tkg.baselines.forecast.neural import Network, NeuralForecaster, Queries, on_device, rows, table
from tkg.baselines.forecast.published.settings import RENetSettings
from tkg.baselines.forecast.sampling import ranges
from tkg.graph.graph import Ints

_RELATION_LOSS = 0.1  # λ
_GLOBAL_EDGES = 64  # that stand for a whole step


class RENet(Network[RENetSettings]):
    def __init__(self, settings: RENetSettings, entities: int, relations: int) -> None:
        super().__init__(settings)
        width = settings.dimension
        self.entities, self.relations = table(entities, width), table(relations, width)
        self.by_relation = nn.Parameter(torch.ones(relations, width))  # R-GCN, with diagonal blocks
        self.own = nn.Linear(width, width)
        self.world, self.for_object = nn.GRUCell(width, width), nn.GRUCell(3 * width, width)
        self.for_relation = nn.GRUCell(width, width)
        self.hidden, self.bias = nn.Linear(3 * width, 2 * width), table(1, entities, 0.0)
        self.objects, self.next_relation = (
            table(entities, 2 * width),
            nn.Linear(2 * width, relations),
        )

    def forward(self, past: History, queries: Queries) -> Tensor:
        return self._logits(past, queries)[0]

    def loss(self, past: History, queries: Queries, answers: Ints) -> Tensor:
        objects, relations = self._logits(past, queries)
        of_relation = cross_entropy(relations, on_device(queries.relation))
        return cross_entropy(objects, on_device(answers)) + _RELATION_LOSS * of_relation

    def _logits(self, past: History, queries: Queries) -> tuple[Tensor, Tensor]:
        """Of the object given subject and relation, and of the relation given the subject."""
        subject, relation = (
            rows(self.entities, queries.subject),
            rows(self.relations, queries.relation),
        )
        world, for_object = self._world(past, queries.step), torch.zeros_like(subject)
        for_relation = for_object
        for seen, is_real in zip(*self.neighbourhoods(past, queries), strict=True):
            moved = self.for_object(torch.cat([seen, relation, world], dim=1), for_object)
            for_object = moved.where(is_real, for_object)
            for_relation = self.for_relation(seen, for_relation).where(is_real, for_relation)
        state = torch.cat([subject, relation, for_object], dim=1)
        state = self.hidden(dropout(state, self.settings.dropout, self.training))
        objects = torch.addmm(self.bias, state, self.objects.T)
        return objects, self.next_relation(torch.cat([subject, for_relation], dim=1))

    def neighbourhoods(self, past: History, queries: Queries) -> tuple[Tensor, Tensor]:
        """The subject's last active steps, oldest first; shapes: (window, queries, width or 1)."""
        (codes, offsets), edges = past.occasions, past.neighbours
        own = queries.subject.astype(np.int64) * STEPS
        occasion = (
            codes.searchsorted(own + queries.step) - np.arange(self.settings.window, 0, -1)[:, None]
        )
        is_real = occasion >= codes.searchsorted(own)
        distinct, which = np.unique(occasion * is_real, return_inverse=True)
        owner, edge = ranges(offsets[distinct], offsets[distinct + 1], self.settings.edges)
        messages = self._messages(edges.relation[edge], edges.object[edge])
        mean = _pooled(messages, owner, len(distinct), "mean")
        seen = (mean + self.own(rows(self.entities, codes[distinct] // STEPS))).relu()
        return rows(seen, which.ravel()).unflatten(0, occasion.shape), on_device(is_real)[
            ..., None
        ] > 0

    def _world(self, past: History, steps: Ints) -> Tensor:
        """The global state: a recurrence over the max-pooled messages of each recent step."""
        distinct, which = np.unique(np.minimum(steps, len(past.days)), return_inverse=True)
        window = (distinct - np.arange(self.settings.window, 0, -1)[:, None]).astype(np.int32)
        first, stop = (past.step.searchsorted(window.ravel(), side) for side in ("left", "right"))
        owner, edge = ranges(first, stop, _GLOBAL_EDGES)
        messages = self._messages(past.edges.relation[edge], past.edges.object[edge])
        state = messages.new_zeros(len(distinct), messages.shape[1])
        for pooled in _pooled(messages, owner, window.size, "amax").unflatten(0, window.shape):
            state = self.world(pooled, state)
        return rows(state.float(), which)

    def _messages(self, relation: Ints, entity: Ints) -> Tensor:
        return rows(self.by_relation, relation) * rows(self.entities, entity)


def _pooled(messages: Tensor, owner: Ints, count: int, how: str) -> Tensor:
    index, blank = (
        on_device(owner)[:, None].expand_as(messages),
        messages.new_zeros(count, messages.shape[1]),
    )
    return blank.scatter_reduce(0, index, messages, how, include_self=False)


class System(NeuralForecaster[RENetSettings]):
    network_class = RENet
