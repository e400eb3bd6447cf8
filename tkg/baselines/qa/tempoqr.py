"""TempoQR-Hard (Mavromatis et al. 2022)."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from tkg.baselines.qa.inputs import Input
from tkg.baselines.qa.settings import TempoQRSettings
from tkg.baselines.qa.tcomplex import TComplEx, time_query
from tkg.core.complex import multiply
from tkg.core.encoder import MAX_TOKENS, TextEncoder, pad


class Fused(NamedTuple):
    tokens: Tensor  # shape: (questions, tokens, width); token 0 stands for the question
    slots: Tensor  # shape: (questions, tokens); see `Input.slots`


class TempoQR(nn.Module):
    entities: Tensor
    times: Tensor

    def __init__(self, settings: TempoQRSettings, embeddings: TComplEx) -> None:
        super().__init__()
        self.width = width = 2 * settings.embeddings.rank
        # The graph's embeddings stay frozen.
        self.register_buffer("entities", embeddings.entities.detach().clone())
        self.register_buffer("times", embeddings.times.detach().clone())
        self.encoder = TextEncoder(settings.encoder, frozen=settings.freeze_encoder)
        self.project_text = nn.Linear(self.encoder.width, width)
        self.project_entity = nn.Linear(width, width)
        self.positions = nn.Parameter(0.02 * torch.randn(MAX_TOKENS, width))
        self.norm = nn.LayerNorm(width)
        layer = nn.TransformerEncoderLayer(
            width, settings.heads, 2 * width, settings.dropout, batch_first=True, norm_first=True
        )
        self.fusion = nn.TransformerEncoder(
            layer, settings.layers, nn.LayerNorm(width), enable_nested_tensor=False
        )
        self.to_entity_relation = nn.Linear(width, width)  # P_E
        self.to_time_relation = nn.Linear(width, width)  # P_T
        # Stand-ins for a question without an entity or a date; the date starts as 1 + 0i.
        self.no_entity = nn.Parameter(0.1 * torch.randn(width))
        self.no_date = nn.Parameter((torch.arange(width) < width // 2).float())

    def forward(self, batch: Sequence[Input]) -> Tensor:
        """Logits over the vocabulary; shape: (questions, entities + times)."""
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
        embedded = torch.where(is_time, self._time(ids - len(self.entities), 0.0), entities)
        # Time-aware: T1 and T2 are added to each of them.
        scope = self._time(pad([question.scope for question in batch]), 0.0).sum(1)
        injected = self.project_entity(embedded) + scope[rows]
        tokens = text.index_put((rows, columns), injected.to(text.dtype))
        tokens = self.norm(tokens + self.positions[: slots.shape[1]])
        return Fused(self.fusion(tokens, src_key_padding_mask=slots == -2), slots)

    def score(self, batch: Sequence[Input], question: Tensor) -> Tensor:
        """TComplEx, with the question in the relation's place."""
        # Every question gets two entities; a lone one is both subject and object.
        ids = pad([(q.entities * 2)[:2] or [-1, -1] for q in batch])
        named = torch.where((ids >= 0)[..., None], self.entities[ids], self.no_entity)
        date = self._time(pad([[q.date] for q in batch])[:, 0], self.no_date)
        timed = multiply(self.to_entity_relation(question), date)
        subject, object_ = named.unbind(1)
        # The text does not say which entity is the subject, so the better reading counts.
        entity_scores = torch.maximum(
            functional.linear(multiply(subject, timed), self.entities),
            functional.linear(multiply(object_, timed), self.entities),
        )
        times = time_query(subject, self.to_time_relation(question), object_)
        return torch.cat([entity_scores, functional.linear(times, self.times)], 1).float()

    def _time(self, ids: Tensor, missing: Tensor | float) -> Tensor:
        return torch.where((ids >= 0)[..., None], self.times[ids.clamp(min=0)], missing)
