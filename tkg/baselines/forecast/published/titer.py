"""TITer (Sun et al. 2021): an agent walks back in time, trained by policy gradient."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from tkg.baselines.forecast.history import History, order_by
from tkg.baselines.forecast.neural import Queries, on_device, rows
from tkg.baselines.forecast.paths import Hop, best_of_each, log_softmax_within
from tkg.baselines.forecast.published.settings import TiterSettings
from tkg.baselines.forecast.published.walking import AGES, Walker, WalkingSystem, Walks, ages
from tkg.baselines.forecast.sampling import latest_edges
from tkg.graph.graph import Ints


class Agents(NamedTuple):
    query: Ints
    entity: Ints
    step: Ints
    memory: tuple[Tensor, Tensor]  # the LSTM's state


class Titer(Walker[TiterSettings]):
    combine = "amax"
    time_reward: Tensor

    def __init__(self, settings: TiterSettings, entities: int, relations: int) -> None:
        super().__init__(settings, entities, relations)
        width = settings.dimension
        self.lstm = nn.LSTMCell(3 * width, width)
        self.hidden, self.wanted = (
            nn.Linear(3 * width, 2 * width),
            nn.Linear(2 * width, 3 * width + 1),
        )
        self.register_buffer("time_reward", torch.zeros(relations, AGES))

    def prepare(self, past: History) -> None:
        """For each relation, how long before a query its answer had last met the subject.

        This is the mean of a Dirichlet distribution with those counts.
        """
        edges = past.edges
        order = order_by(edges.object)
        order = order[order_by(edges.subject[order])]
        gap = np.diff(past.step[order])
        again = (
            (np.diff(edges.subject[order]) == 0) & (np.diff(edges.object[order]) == 0) & (gap > 0)
        )
        counts = np.full(self.time_reward.shape, 1 / AGES)
        np.add.at(counts, (edges.relation[order[1:][again]], gap[again].clip(max=AGES - 1)), 1)
        shares = counts / counts.sum(axis=1, keepdims=True)
        self.time_reward.copy_(torch.from_numpy(shares * self.settings.time_shaping))

    def loss(self, past: History, queries: Queries, answers: Ints) -> Tensor:
        """REINFORCE. A query's rollouts are each other's baseline."""
        settings, agents = self.settings, self._start(queries)
        taken, entropy = [], []
        for depth in range(settings.hops):
            hop, log_chance = self._actions(past, queries, agents, depth)
            entropy.append(-(log_chance.exp() * log_chance).sum() / len(agents.query))
            chosen = _sample(hop.parent, log_chance, 1 if depth else settings.rollouts)
            taken.append(rows(log_chance, chosen))
            agents = self._moved(queries, agents, hop.take(chosen))
        age = on_device(ages(queries, agents.query, agents.step))
        shaped = 1 + self.time_reward[on_device(queries.relation[agents.query]), age]
        reward = (shaped * on_device(agents.entity == answers[agents.query])).view(len(answers), -1)
        advantage = (reward - reward.mean(dim=1, keepdim=True)) / (
            reward.std(dim=1, keepdim=True, correction=0) + 1e-3
        )
        gain = (advantage.flatten() * torch.stack(taken).sum(dim=0)).mean()
        return -gain - settings.entropy * torch.stack(entropy).sum()

    def walk(self, past: History, queries: Queries) -> Walks:
        """Beam search."""
        agents, hops = self._start(queries), []
        total = self.phase.new_zeros(len(agents.query))
        for depth in range(self.settings.hops):
            hop, log_chance = self._actions(past, queries, agents, depth)
            total, query = rows(total, hop.parent) + log_chance, agents.query[hop.parent]
            if depth < self.settings.hops - 1:
                kept = best_of_each(query, -total, self.settings.keep)
                hop, total = hop.take(kept), rows(total, kept)
                agents = self._moved(queries, agents, hop)
            hops.append(hop)
        return Walks(hops, query, total.exp())

    def _start(self, queries: Queries) -> Agents:
        blank = self.phase.new_zeros(len(queries.step), self.settings.dimension)
        return Agents(np.arange(len(blank)), queries.subject, queries.step, (blank, blank))

    def _actions(
        self, past: History, queries: Queries, agents: Agents, depth: int
    ) -> tuple[Hop, Tensor]:
        """Each agent's latest edges and its loop, with their log-probabilities."""
        count = self.settings.next_edges if depth else self.settings.first_edges
        before = np.minimum(agents.step + 1, queries.step[agents.query])
        drawn = latest_edges(past, agents.entity, before, count)
        hop = Hop.along(past, drawn).with_loops(past, agents.entity, agents.step)
        asked = queries.subject[agents.query], queries.relation[agents.query]
        state = agents.memory[0], rows(self.entities, asked[0]), rows(self.relations, asked[1])
        wanted = self.wanted(self.hidden(torch.cat(state, dim=1)).relu()).float()
        relation, entity, time, balance = wanted.split(self.settings.dimension, dim=1)
        # The expected edge and node are compared with each action's, and β weighs the two.
        source, age = on_device(hop.parent), ages(queries, agents.query[hop.parent], hop.step)
        of_edge = _cells(relation @ self.relations.T, hop.parent, hop.relation)
        of_node = _cells(time @ self.clock().T, hop.parent, age)
        of_node = of_node + (rows(entity, hop.parent) * rows(self.entities, hop.entity)).sum(dim=1)
        logits = 2 * of_edge.lerp(of_node, rows(balance[:, 0].sigmoid(), hop.parent))
        return hop, log_softmax_within(logits, source, len(agents.query))

    def _moved(self, queries: Queries, agents: Agents, hop: Hop) -> Agents:
        query = agents.query[hop.parent]
        time = rows(self.clock(), ages(queries, query, hop.step))
        action = rows(self.relations, hop.relation), rows(self.entities, hop.entity), time
        memory = tuple(rows(part.float(), hop.parent) for part in agents.memory)
        return Agents(query, hop.entity, hop.step, self.lstm(torch.cat(action, dim=1), memory))


def _cells(matrix: Tensor, row: Ints, column: Ints) -> Tensor:
    return rows(matrix.flatten(), row * matrix.shape[1] + column).float()


def _sample(parent: Ints, log_chance: Tensor, times: int) -> Ints:
    """So many actions of each agent, in the agents' order. Each agent's chances add up to 1."""
    order = order_by(parent)
    sizes = np.bincount(parent)
    bounds = log_chance.detach().exp().cpu().numpy()[order].cumsum(dtype=np.float64)
    last = (sizes.cumsum() - 1).repeat(times)
    draws = bounds[last] - torch.rand(len(last), dtype=torch.float64).numpy()
    return order[bounds.searchsorted(draws).clip(last - sizes.repeat(times) + 1, last)]


class System(WalkingSystem[TiterSettings]):
    network_class = Titer
