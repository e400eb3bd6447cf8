"""What the trained answerers share: a text encoder, and the graph's frozen embeddings."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from tkg.baselines.qa.inputs import Input
from tkg.baselines.qa.settings import EmbeddingModelSettings, TempoQRSettings
from tkg.baselines.qa.tcomplex import TComplEx, time_query
from tkg.core.nn.complex import multiply
from tkg.core.nn.encoder import TextEncoder, pad


class GraphModel(nn.Module):
    """Called with a batch of `Input`, it gives logits of shape (questions, entities + times)."""

    entities: Tensor
    times: Tensor

    def __init__(self, settings: EmbeddingModelSettings, embeddings: TComplEx) -> None:
        super().__init__()
        self.width = width = 2 * settings.embeddings.rank
        self.register_buffer("entities", embeddings.entities.detach().clone())
        self.register_buffer("times", embeddings.times.detach().clone())
        self.encoder = TextEncoder(settings.encoder, frozen=settings.freeze_encoder)
        self.project_text = nn.Linear(self.encoder.width, width)
        # Stand-ins for a question without an entity or a date; the date starts as 1 + 0i.
        self.no_entity = nn.Parameter(0.1 * torch.randn(width))
        self.no_date = nn.Parameter((torch.arange(width) < width // 2).float())

    def named(self, batch: Sequence[Input]) -> tuple[Tensor, ...]:
        """The first two entities of each question. A lone one is both subject and object."""
        ids = pad([(q.entities * 2)[:2] or [-1, -1] for q in batch])
        return torch.where((ids >= 0)[..., None], self.entities[ids], self.no_entity).unbind(1)

    def date(self, batch: Sequence[Input]) -> Tensor:
        return self.time(pad([[q.date] for q in batch])[:, 0], self.no_date)

    def time(self, ids: Tensor, missing: Tensor | float) -> Tensor:
        return torch.where((ids >= 0)[..., None], self.times[ids.clamp(min=0)], missing)

    def tcomplex_logits(self, batch: Sequence[Input], timed: Tensor, relation: Tensor) -> Tensor:
        """TComplEx, with `timed` as r ⊙ t for the entities, and `relation` as r for the times."""
        subject, object_ = self.named(batch)
        # The text does not say which entity is the subject, so the better reading counts.
        entity_scores = torch.maximum(
            functional.linear(multiply(subject, timed), self.entities),
            functional.linear(multiply(object_, timed), self.entities),
        )
        times = time_query(subject, relation, object_)
        return torch.cat([entity_scores, functional.linear(times, self.times)], 1).float()


def transformer(settings: TempoQRSettings) -> nn.TransformerEncoder:
    width = 2 * settings.embeddings.rank
    layer = nn.TransformerEncoderLayer(
        width, settings.heads, 2 * width, settings.dropout, batch_first=True, norm_first=True
    )
    return nn.TransformerEncoder(
        layer, settings.layers, nn.LayerNorm(width), enable_nested_tensor=False
    )
