"""CyGNet (Zhu et al. 2021): copy an answer that the query has had before, or generate any."""

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout

from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.neural import (
    NeuralForecaster,
    Queries,
    TimedNetwork,
    on_device,
    rows,
    table,
)
from tkg.baselines.forecast.paths import log_softmax_within, reduce_groups
from tkg.baselines.forecast.published.settings import CyGNetSettings
from tkg.baselines.forecast.sampling import earlier_answers
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time


class CyGNet(TimedNetwork[CyGNetSettings]):
    def __init__(self, settings: CyGNetSettings, entities: int, relations: int, steps: int) -> None:
        super().__init__(settings)
        width, self.steps = settings.dimension // 2, steps
        self.entities, self.relations = table(entities, width), table(relations, width)
        self.time_unit = table(1, 4)
        self.generate, self.copy = (nn.Linear(2 * width + 4, entities) for _ in range(2))

    def forward(self, past: History, queries: Queries) -> Tensor:
        logits, query, entity, copied = self.modes(past, queries)
        chances = (1 - self.settings.copy_share) * logits.softmax(dim=1)
        where = on_device(query), on_device(entity)
        return chances.index_put(where, self.settings.copy_share * copied, accumulate=True)

    def loss(self, past: History, queries: Queries, answers: Ints) -> Tensor:
        logits, query, entity, copied = self.modes(past, queries)
        generated = (
            -nn.functional.cross_entropy(logits, on_device(answers), reduction="none")
        ).exp()
        copied = copied * on_device(entity == answers[query])
        copied = reduce_groups(copied, on_device(query), len(answers), "sum")
        return -(generated.lerp(copied, self.settings.copy_share) + 1e-12).log().mean()

    def modes(self, past: History, queries: Queries) -> tuple[Tensor, Ints, Ints, Tensor]:
        """Generation's logits; and each query, entity and chance in the historical vocabulary."""
        time = on_device(queries.step)[:, None] / self.steps * self.time_unit
        parts = rows(self.entities, queries.subject), rows(self.relations, queries.relation), time
        asked = dropout(torch.cat(parts, dim=1), self.settings.dropout, self.training)
        query, entity = earlier_answers(past, queries.subject, queries.relation, queries.step)
        index = (rows(asked, query) * rows(self.copy.weight, entity)).sum(dim=1)
        index = (index + rows(self.copy.bias, entity)).tanh()
        copied = log_softmax_within(index, on_device(query), len(asked)).exp()
        return self.generate(asked), query, entity, copied


class System(NeuralForecaster[CyGNetSettings]):
    network_class = CyGNet

    def evidence(self, history: Graph, query: Ints, at: Time, answer: int) -> list[int]:
        return History.of(history).repeats(query, answer)
