"""What xERTE and TITer share: time-aware entity vectors, and final paths as scores and evidence."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.neural import Network, NeuralForecaster, Queries, on_device, table
from tkg.baselines.forecast.paths import Hop, facts_along, reduce_groups, spread_out
from tkg.baselines.forecast.published.settings import WalkSettings
from tkg.core.protocols import FindsPaths, ReasoningPath
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time

AGES = 400  # older edges count as this old

_SHOWN = 5  # paths per answer


class Walks(NamedTuple):
    hops: list[Hop]
    query: Ints  # of each path of the last hop
    chance: Tensor


class Walker[S: WalkSettings](Network[S]):
    combine: str  # how an entity's paths make its score

    def __init__(self, settings: S, entities: int, relations: int) -> None:
        super().__init__(settings)
        width = settings.dimension
        self.entities, self.relations = table(entities, width), table(relations + 1, width, 0.3)
        self.frequency, self.phase = (
            nn.Parameter(torch.logspace(0, -3, width)),
            table(1, width, 0.0),
        )

    @abstractmethod
    def walk(self, past: History, queries: Queries) -> Walks: ...

    def clock(self) -> Tensor:
        """Φ(age) for every age; shape: (AGES, width)."""
        ages = torch.arange(AGES, device=self.phase.device)[:, None]
        return (ages * self.frequency + self.phase).cos()

    def forward(self, past: History, queries: Queries) -> Tensor:
        hops, query, chance = self.walk(past, queries)
        pairs, pair = np.unique(query * past.entities + hops[-1].entity, return_inverse=True)
        scores = reduce_groups(chance, on_device(pair), len(pairs), self.combine)
        return spread_out(
            *np.divmod(pairs, past.entities), scores, (len(queries.step), past.entities)
        )


def ages(queries: Queries, query: Ints, step: Ints) -> Ints:
    return np.minimum(queries.step[query] - step, AGES - 1)


class WalkingSystem[S: WalkSettings](FindsPaths, NeuralForecaster[S]):
    @torch.inference_mode()
    def paths(
        self, history: Graph, query: Ints, at: Time, answers: Sequence[int]
    ) -> list[list[ReasoningPath]]:
        past = History.of(history)
        hops, _, chance = self.network.walk(past, self.queries_at(past, query[None], at))
        found: dict[int, dict[tuple[int, ...], float]] = {answer: {} for answer in answers}
        for last in chance.argsort(descending=True, stable=True).tolist():
            own = found.get(hops[-1].entity.item(last))
            if own is not None and len(own) < _SHOWN and (facts := facts_along(past, hops, last)):
                own.setdefault(facts, chance[last].item())
        return [[ReasoningPath(f, {"chance": c}) for f, c in found[a].items()] for a in answers]
