"""TempoQR-Hard (Mavromatis et al. 2022)."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from tkg.baselines.qa.graph_model import GraphModel, transformer
from tkg.baselines.qa.inputs import Input
from tkg.baselines.qa.settings import TempoQRSettings
from tkg.baselines.qa.tcomplex import TComplEx
from tkg.core.nn.complex import multiply
from tkg.core.nn.encoder import MAX_TOKENS, pad


class Fused(NamedTuple):
    tokens: Tensor  # shape: (questions, tokens, width); token 0 stands for the question
    slots: Tensor  # shape: (questions, tokens); see `Input.slots`


class TempoQR(GraphModel):
    def __init__(self, settings: TempoQRSettings, embeddings: TComplEx) -> None:
        super().__init__(settings, embeddings)
        width = self.width
        self.project_entity = nn.Linear(width, width)
        self.positions = nn.Parameter(0.02 * torch.randn(MAX_TOKENS, width))
        self.norm = nn.LayerNorm(width)
        self.fusion = transformer(settings)
        self.to_entity_relation = nn.Linear(width, width)  # P_E
        self.to_time_relation = nn.Linear(width, width)  # P_T

    def forward(self, batch: Sequence[Input]) -> Tensor:
        return self.score(batch, self.fuse(batch).tokens[:, 0])

    def fuse(self, batch: Sequence[Input]) -> Fused:
        # Context-aware: the encoder reads the question, with names and dates masked.
        text = self.project_text(self.encoder([question.tokens for question in batch]))
        # Entity-aware: the graph's embeddings take the masks' places.
        slots = pad([question.slots for question in batch], -2)
        rows, columns = (slots >= 0).nonzero(as_tuple=True)
        ids = slots[rows, columns]
        is_time = (ids >= len(self.entities))[:, None]
        entities = self.entities[ids.clamp(max=len(self.entities) - 1)]
        embedded = torch.where(is_time, self.time(ids - len(self.entities), 0.0), entities)
        # Time-aware: T1 and T2 are added to each of them.
        scope = self.time(pad([question.scope for question in batch]), 0.0).sum(1)
        injected = self.project_entity(embedded) + scope[rows]
        tokens = text.index_put((rows, columns), injected.to(text.dtype))
        tokens = self.norm(tokens + self.positions[: slots.shape[1]])
        return Fused(self.fusion(tokens, src_key_padding_mask=slots == -2), slots)

    def score(self, batch: Sequence[Input], question: Tensor) -> Tensor:
        """TComplEx, with the question in the relation's place."""
        timed = multiply(self.to_entity_relation(question), self.date(batch))
        return self.tcomplex_logits(batch, timed, self.to_time_relation(question))
