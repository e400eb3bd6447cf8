"""TTransE (Leblay and Chekol 2018): subject + relation + time lies near the object."""

import torch
from torch import Tensor
from torch.nn.functional import normalize

from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.neural import NeuralForecaster, Queries, TimedNetwork, rows, table
from tkg.baselines.forecast.published.settings import TTransESettings
from tkg.graph.graph import Ints


class TTransE(TimedNetwork[TTransESettings]):
    def __init__(
        self, settings: TTransESettings, entities: int, relations: int, steps: int
    ) -> None:
        super().__init__(settings)
        self.entities, self.relations = (
            table(n, settings.dimension) for n in (entities, relations)
        )
        self.times = table(steps, settings.dimension, 0.01)

    def forward(self, past: History, queries: Queries) -> Tensor:
        moved, entities = self._moved(queries), normalize(self.entities)
        return 2 * moved @ entities.T - moved.square().sum(dim=1, keepdim=True) - 1  # −distance²

    def loss(self, past: History, queries: Queries, answers: Ints) -> Tensor:
        """The true object should be nearer than a random one, by a margin."""
        moved, shape = self._moved(queries), (len(answers), self.settings.negatives)
        drawn = torch.randint(past.entities, shape).numpy().ravel()
        true = (moved - normalize(rows(self.entities, answers))).norm(dim=1, keepdim=True)
        false = moved[:, None] - normalize(rows(self.entities, drawn)).unflatten(0, shape)
        return (self.settings.margin + true - false.norm(dim=2)).relu().mean()

    def _moved(self, queries: Queries) -> Tensor:
        subject = normalize(rows(self.entities, queries.subject))
        return subject + rows(self.relations, queries.relation) + self.at(self.times, queries)


class System(NeuralForecaster[TTransESettings]):
    network_class = TTransE
