"""DE-SimplE (Goel et al. 2020): SimplE, with a part of each entity's vectors a wave in time."""

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout

from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.neural import Network, NeuralForecaster, Queries, rows, table
from tkg.baselines.forecast.published.settings import DESimplESettings
from tkg.graph.times import Precision, time_at


class DESimplE(Network[DESimplESettings]):
    """Each entity has a vector as a head and one as a tail, and each relation one either way."""

    def __init__(self, settings: DESimplESettings, entities: int, relations: int) -> None:
        super().__init__(settings)
        half = settings.dimension // 2
        temporal = max(1, int(half * settings.temporal_share))
        self.static = nn.Parameter(0.1 * torch.randn(entities, 2, half - temporal))
        # Amplitude, frequency and phase, for each of year, month and day.
        self.waves = nn.Parameter(0.1 * torch.randn(3, len(Precision), entities, 2, temporal))
        self.relations = table(relations, 2 * half, 0.5)

    def entities_on(self, day: int, precision: Precision) -> Tensor:
        """Equation 1; shape: (entities, head and tail, width)."""
        year, month, day_of_month = time_at(day, precision)
        # Each part is brought near 1, or a small step in a frequency would turn the wave over.
        parts = self.waves.new_tensor([(year - 2000) / 100, month / 12, day_of_month / 31])
        amplitude, frequency, phase = self.waves[:, :precision]
        waves = (
            amplitude * torch.addcmul(phase, frequency, parts[:precision, None, None, None]).sin()
        )
        return torch.cat([self.static, waves.sum(dim=0)], dim=2)

    def forward(self, past: History, queries: Queries) -> Tensor:
        scores = []
        for each in queries.by_step():
            entities = self.entities_on(each.day.item(0), past.graph.precision)
            # The subject's head meets the object's tail, and its tail the object's head.
            asked = rows(entities, each.subject).flip(1).flatten(1) * rows(
                self.relations, each.relation
            )
            scores.append(
                dropout(asked, self.settings.dropout, self.training) @ entities.flatten(1).T
            )
        return torch.cat(scores) / 2


class System(NeuralForecaster[DESimplESettings]):
    network_class = DESimplE
