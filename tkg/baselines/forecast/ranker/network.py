"""Scores a candidate from its features. The query decides how much each hidden unit counts."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from tkg.baselines.forecast.ranker.features import FEATURES, QUERY_FEATURES
from tkg.baselines.forecast.ranker.settings import RankerSettings

_ROWS = 4_096  # candidates scored at once, so that they stay in the processor's cache


class LogScale(nn.Module):
    """Brings counts and chances of any size to one scale, and keeps "none" apart from "few"."""

    unit: Tensor
    mean: Tensor
    spread: Tensor

    def __init__(self, features: int) -> None:
        super().__init__()
        for name in ("unit", "mean", "spread"):
            self.register_buffer(name, torch.ones(features))

    def fit(self, sample: Tensor) -> None:
        sample = sample.float()
        usual = sample.where(sample > 1e-6, torch.nan).nanquantile(0.25, dim=0)
        self.unit = usual.nan_to_num(1.0)
        logs = (sample / self.unit).log1p()
        self.mean, self.spread = logs.mean(dim=0), logs.std(dim=0, correction=0).clamp(min=0.2)

    def forward(self, values: Tensor) -> Tensor:
        return (values / self.unit).add_(1).log_().sub_(self.mean).div_(self.spread)


class Network(nn.Module):
    def __init__(self, relations: int, width: int, dropout: float) -> None:
        super().__init__()
        self.dropout = dropout
        self.relation = nn.Embedding(relations, width)
        nn.init.zeros_(self.relation.weight)  # so that an unseen relation is an average one
        self.query = nn.Linear(QUERY_FEATURES, width)
        self.gate_and_shift = nn.Linear(width, 2 * width)
        self.first = nn.Linear(FEATURES, width)
        self.rest = nn.Sequential(
            nn.ReLU(), nn.Linear(width, width // 2), nn.ReLU(), nn.Linear(width // 2, 1)
        )

    def read_query(self, relation: Tensor, features: Tensor) -> Tensor:
        """Shape: (queries, 2 × width)."""
        hidden = (self.query(features) + self.relation(relation)).relu()
        return self.gate_and_shift(functional.dropout(hidden, self.dropout, self.training))

    def forward(self, query: Tensor, features: Tensor) -> Tensor:
        """`features` has the shape (queries, candidates, FEATURES); the result lacks the last."""
        gate, shift = query[:, None].chunk(2, dim=-1)
        return self.rest(torch.addcmul(shift, self.first(features), 1 + gate)).squeeze(-1)


def listwise_loss(scores: Tensor, right: Tensor, wrong: Tensor) -> Tensor:
    """Cross-entropy of each answer against the wrong candidates alone, as the filter has it."""
    scores = scores.float()
    rivals = (scores + wrong.log()).logsumexp(dim=1, keepdim=True)
    return (right * functional.softplus(rivals - scores[:, : right.shape[1]])).sum(dim=1).mean()


class Ensemble(nn.Module):
    """Networks that were trained apart on the same scaled features."""

    def __init__(self, relations: int, settings: RankerSettings) -> None:
        super().__init__()
        self.query_scale, self.scale = LogScale(QUERY_FEATURES), LogScale(FEATURES)
        self.networks = [
            Network(relations, settings.width, settings.dropout) for _ in range(settings.networks)
        ]
        self.registered = nn.ModuleList(self.networks)

    def forward(self, relation: Tensor, about: Tensor, features: Tensor, query: Tensor) -> Tensor:
        """The mean score of each candidate; `query` says whose candidate it is."""
        read = [network.read_query(relation, self.query_scale(about)) for network in self.networks]
        scores = features.new_zeros(len(query), 1)
        for first in range(0, len(query), _ROWS):
            rows = slice(first, first + _ROWS)
            scaled = self.scale(features[rows, None])
            for network, queries in zip(self.networks, read, strict=True):
                scores[rows] += network(queries.index_select(0, query[rows]), scaled)
        return scores[:, 0] / len(self.networks)
