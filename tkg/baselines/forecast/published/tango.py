"""TANGO (Han et al. 2021): a graph network's differential equation moves entities in time."""

from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout
from torchdiffeq import odeint

from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.neural import Network, NeuralForecaster, Queries, on_device, rows, table
from tkg.baselines.forecast.published.settings import TangoSettings
from tkg.graph.graph import Ints


class Snapshot(NamedTuple):
    """One step's graph, over the entities that are active in the window."""

    subject: Ints
    relation: Ints
    object: Ints
    weight: Tensor  # 1 over the subject's degree
    change: Tensor  # sparse: +1 where a link has formed since the step before, −1 where it ended


class Tango(Network[TangoSettings]):
    """With DistMult as its score."""

    def __init__(self, settings: TangoSettings, entities: int, relations: int) -> None:
        super().__init__(settings)
        width = settings.dimension
        self.entities, self.relations = table(entities, width), table(relations, width, 0.5)
        self.edge_relations, self.transition = table(relations, width, 1.0), table(1, width, 1.0)
        self.layers = nn.ModuleList(
            nn.Linear(width, width, bias=False) for _ in range(settings.layers)
        )
        self.bias = table(1, entities, 0.0)

    def forward(self, past: History, queries: Queries) -> Tensor:
        scores = []
        for each in queries.by_step():
            entities = self.entities_at(past, min(each.step.item(0), len(past.days)))
            asked = self.ask(rows(entities, each.subject), rows(self.relations, each.relation))
            asked = dropout(asked, self.settings.dropout, self.training)
            scores.append(torch.addmm(self.bias, asked, entities.T))
        return torch.cat(scores)

    def ask(self, subject: Tensor, relation: Tensor) -> Tensor:
        return subject * relation

    def entities_at(self, past: History, step: int) -> Tensor:
        """Start from the learned vectors, and solve over each step of the window in turn."""
        first = max(0, step - self.settings.window)
        edges = past.edges.take(slice(past.edges_before(first), past.edges_before(step)))
        active, subject = np.unique(edges.subject, return_inverse=True)
        object_, steps = active.searchsorted(edges.object), past.days.searchsorted(edges.day)
        state, links = rows(self.entities, active), np.empty(0, np.int64)
        span = state.new_tensor([0, 1 / self.settings.window])
        for now in (steps == each for each in range(first, step)):
            links, before = np.unique(subject[now] * len(active) + object_[now]), links
            degree = on_device(np.bincount(subject[now])[subject[now]])[:, None]
            change = _change(before if len(before) else links, links, len(active))
            graph = Snapshot(subject[now], edges.relation[now], object_[now], 1 / degree, change)
            state = odeint(partial(self._slope, graph), state, span, method=self.settings.solver)[1]
        return self.entities.index_copy(0, on_device(active), state)

    def _slope(self, graph: Snapshot, time: Tensor, state: Tensor) -> Tensor:
        relation, hidden = rows(self.edge_relations, graph.relation) * graph.weight, state
        for layer in self.layers:  # residual multi-relational graph convolutions
            messages = rows(hidden, graph.object) * relation
            gathered = torch.zeros_like(state).index_add(0, on_device(graph.subject), messages)
            hidden = hidden + layer(gathered).tanh()
        with torch.autocast(state.device.type, enabled=False):
            jump = (self.transition * torch.sparse.mm(graph.change, state)).tanh()
        return hidden - state + self.settings.jump * jump


class TangoTucker(Tango):
    def __init__(self, settings: TangoSettings, entities: int, relations: int) -> None:
        super().__init__(settings, entities, relations)
        # The core tensor is a diagonal plus a learned rest, so that it starts as DistMult.
        self.core = table(settings.dimension, settings.dimension**2, 0.01)

    def ask(self, subject: Tensor, relation: Tensor) -> Tensor:
        matrices = (relation @ self.core).unflatten(1, (subject.shape[1], -1)) / subject.shape[1]
        return subject * relation + (subject[:, None] @ matrices)[:, 0]


def _change(before: Ints, now: Ints, entities: int) -> Tensor:
    formed, ended = np.setdiff1d(now, before, True), np.setdiff1d(before, now, True)
    where = np.divmod(np.concatenate([formed, ended]), entities)
    signs = np.repeat([1, -1], [len(formed), len(ended)])
    values = on_device(signs) / on_device(np.bincount(where[0])[where[0]])
    shape = entities, entities
    return torch.sparse_coo_tensor(
        on_device(np.stack(where)), values, shape, check_invariants=False
    )


class DistMultSystem(NeuralForecaster[TangoSettings]):
    network_class = Tango


class TuckerSystem(NeuralForecaster[TangoSettings]):
    network_class = TangoTucker
