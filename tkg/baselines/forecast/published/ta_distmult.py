"""TA-DistMult (García-Durán et al. 2018): an LSTM reads the relation and the date's digits."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout

from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.neural import Network, NeuralForecaster, Queries, rows, table
from tkg.baselines.forecast.published.settings import EmbeddingSettings
from tkg.graph.graph import Ints
from tkg.graph.times import Precision, time_at

_MONTHS, _DAY_DIGITS, _TOKENS = 10, 22, 32  # where each kind of token begins, after year digits


def date_tokens(day: int, precision: Precision) -> list[int]:
    """Four digits of the year, the month, and two digits of the day, as far as they are known."""
    year, month, day_of_month = time_at(day, precision)
    tokens = [int(digit) for digit in f"{abs(year) % 10_000:04d}"]
    tokens += [_MONTHS + month - 1] if month else []
    return tokens + [_DAY_DIGITS + digit for digit in divmod(day_of_month, 10) if day_of_month]


class TADistMult(Network[EmbeddingSettings]):
    def __init__(self, settings: EmbeddingSettings, entities: int, relations: int) -> None:
        super().__init__(settings)
        width = settings.dimension
        self.entities, self.relations = table(entities, width), table(relations, width, 1.0)
        self.tokens, self.lstm = table(_TOKENS, width), nn.LSTM(width, width, batch_first=True)
        # An open forget gate lets the relation outlast the date's tokens from the start.
        self.lstm.get_parameter("bias_hh_l0").data[width : 2 * width] = 3

    def forward(self, past: History, queries: Queries) -> Tensor:
        distinct, which = np.unique([queries.relation, queries.day], axis=1, return_inverse=True)
        predicate = rows(self.predicates(distinct[0], distinct[1], past.graph.precision), which)
        asked = rows(self.entities, queries.subject) * predicate
        return dropout(asked, self.settings.dropout, self.training) @ self.entities.T

    def predicates(self, relations: Ints, days: Ints, precision: Precision) -> Tensor:
        tokens = np.array([date_tokens(day, precision) for day in days.tolist()])
        dates = rows(self.tokens, tokens.ravel()).unflatten(0, tokens.shape)
        sequence = torch.cat([rows(self.relations, relations)[:, None], dates], dim=1)
        with torch.autocast(sequence.device.type, enabled=False):
            return self.lstm(sequence)[0][:, -1]


class System(NeuralForecaster[EmbeddingSettings]):
    network_class = TADistMult
