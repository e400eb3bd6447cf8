"""TNTComplEx (Lacroix et al. 2020): ComplEx with a temporal and a non-temporal relation."""

from torch import Tensor

from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.neural import NeuralForecaster, Queries, TimedNetwork, rows, table
from tkg.baselines.forecast.published.settings import TNTComplExSettings
from tkg.core.nn.complex import cubed_moduli, multiply
from tkg.graph.graph import Ints


class TNTComplEx(TimedNetwork[TNTComplExSettings]):
    def __init__(
        self, settings: TNTComplExSettings, entities: int, relations: int, steps: int
    ) -> None:
        super().__init__(settings)
        self.entities, self.timed, self.timeless, self.times = (
            table(count, settings.dimension) for count in (entities, relations, relations, steps)
        )

    def forward(self, past: History, queries: Queries) -> Tensor:
        timed, timeless = self._relations(queries)
        return multiply(rows(self.entities, queries.subject), timed + timeless) @ self.entities.T

    def loss(self, past: History, queries: Queries, answers: Ints) -> Tensor:
        ends = rows(self.entities, queries.subject), rows(self.entities, answers)
        n3 = sum(map(cubed_moduli, (*ends, *self._relations(queries)))) / len(answers)  # Ω³
        jumps = cubed_moduli(self.times.diff(dim=0)) / len(self.times)  # Λ₃
        penalty = self.settings.n3 * n3 + self.settings.smoothness * jumps
        return super().loss(past, queries, answers) + penalty

    def _relations(self, queries: Queries) -> tuple[Tensor, Tensor]:
        timed = multiply(rows(self.timed, queries.relation), self.at(self.times, queries))
        return timed, rows(self.timeless, queries.relation)


class System(NeuralForecaster[TNTComplExSettings]):
    network_class = TNTComplEx
