"""The baselines that read a question as one vector, as Liu et al. (2024) list them."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from tkg.baselines.qa.graph_model import GraphModel, transformer
from tkg.baselines.qa.inputs import Input
from tkg.baselines.qa.settings import EmbeddingModelSettings, TempoQRSettings
from tkg.baselines.qa.tcomplex import TComplEx
from tkg.core.nn.complex import multiply
from tkg.core.nn.encoder import pad, padded_ids

_PERIOD_STEPS = 31  # a longer period is represented by so many of its times, evenly spread


class SentenceModel(GraphModel):
    def __init__(self, settings: EmbeddingModelSettings, embeddings: TComplEx) -> None:
        super().__init__(settings, embeddings)
        # Frozen sentence vectors differ little, so each dimension is standardised.
        self.standardise = nn.BatchNorm1d(self.encoder.width, momentum=None)

    def question(self, batch: Sequence[Input]) -> Tensor:
        tokens = [question.tokens for question in batch]
        mask = padded_ids(tokens)[1][..., None]
        mean = (self.encoder(tokens) * mask).sum(1) / mask.sum(1)
        self.standardise.train(self.training and len(batch) > 1)  # one vector has no variance
        return functional.gelu(self.project_text(self.standardise(mean.float())))

    def against_all(self, query: Tensor) -> Tensor:
        scores = [functional.linear(query, table) for table in (self.entities, self.times)]
        return torch.cat(scores, 1).float()


class LanguageModel(SentenceModel):
    """BERT or RoBERTa: one linear layer over the question and what it names."""

    def __init__(self, settings: EmbeddingModelSettings, embeddings: TComplEx) -> None:
        super().__init__(settings, embeddings)
        self.head = nn.Linear(4 * self.width, self.width)

    def forward(self, batch: Sequence[Input]) -> Tensor:
        parts = [self.question(batch), *self.named(batch), self.date(batch)]
        return self.against_all(self.head(torch.cat(parts, 1)))


class EmbedKGQA(SentenceModel):
    """Saxena et al. (2020): ComplEx from the first entity, with the question as the relation."""

    def __init__(self, settings: EmbeddingModelSettings, embeddings: TComplEx) -> None:
        super().__init__(settings, embeddings)
        self.to_relation = nn.Linear(self.width, self.width)

    def forward(self, batch: Sequence[Input]) -> Tensor:
        topic, _ = self.named(batch)
        return self.against_all(multiply(topic, self.to_relation(self.question(batch))))


class CronKGQA(SentenceModel):
    """Saxena et al. (2021): TComplEx, with one relation vector for entities and one for times."""

    def __init__(self, settings: EmbeddingModelSettings, embeddings: TComplEx) -> None:
        super().__init__(settings, embeddings)
        self.to_relations = nn.Linear(self.width, 2 * self.width)

    def forward(self, batch: Sequence[Input]) -> Tensor:
        question, date = self.question_and_date(batch)
        for_entities, for_times = self.to_relations(question).chunk(2, 1)
        return self.tcomplex_logits(batch, multiply(for_entities, date), for_times)

    def question_and_date(self, batch: Sequence[Input]) -> tuple[Tensor, Tensor]:
        return self.question(batch), self.date(batch)


class MultiQA(CronKGQA):
    """Chen et al. (2023): a month or a year is built from the graph's times inside it."""

    positions: Tensor

    def __init__(self, settings: TempoQRSettings, embeddings: TComplEx) -> None:
        super().__init__(settings, embeddings)
        rates = 10_000 ** -torch.linspace(0, 1, self.width // 2)
        angles = torch.arange(_PERIOD_STEPS)[:, None] * rates
        self.register_buffer("positions", torch.cat([angles.sin(), angles.cos()], 1))
        self.aggregate = transformer(settings)

    def question_and_date(self, batch: Sequence[Input]) -> tuple[Tensor, Tensor]:
        ids = pad([q.period[:: len(q.period) // _PERIOD_STEPS + 1] for q in batch])
        inside = self.time(ids, 0.0)
        tokens = [self.question(batch)[:, None], inside + self.positions[: ids.shape[1]]]
        absent = functional.pad(ids < 0, (1, 0))
        fused = self.aggregate(torch.cat(tokens, 1), src_key_padding_mask=absent)[:, 0]
        counts = (ids >= 0).sum(1, keepdim=True)
        return fused, torch.where(counts > 0, inside.sum(1) / counts.clamp(min=1), self.no_date)
