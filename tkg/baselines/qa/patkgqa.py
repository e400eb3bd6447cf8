"""PATKGQA (Liu et al. 2024): TempoQR, plus a subgraph, type heads and timeline matching."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tkg.baselines.qa.candidates import MAX_DISTANCE, ROLES, Candidates
from tkg.baselines.qa.inputs import MAX_ENTITIES, Input
from tkg.baselines.qa.settings import PatkgqaSettings
from tkg.baselines.qa.tcomplex import TComplEx
from tkg.baselines.qa.tempoqr import Fused, TempoQR
from tkg.core.nn.encoder import TokenIds, pad
from tkg.core.nn.hardware import device
from tkg.retrievers.subgraph import Subgraph

QUESTION_TYPES = ("before/after", "first/last", "multi-hop")

_OUTSIDE = -60.0  # added to answers outside the subgraph: they rank last, yet have a finite loss


@dataclass(frozen=True)
class PatternInput(Input):
    subgraph: Subgraph
    candidates: Candidates
    central_tokens: TokenIds


class Output(NamedTuple):
    logits: Tensor  # shape: (questions, entities + times)
    answer_type: Tensor  # shape: (questions, 2)
    question_type: Tensor  # shape: (questions, len(QUESTION_TYPES))
    distance: Tensor  # s_q; shape: (questions,)
    candidate_scores: Tensor  # of all the questions' candidates, one after another


class Patkgqa(nn.Module):
    def __init__(self, settings: PatkgqaSettings, embeddings: TComplEx) -> None:
        super().__init__()
        self.settings = settings
        self.base = TempoQR(settings, embeddings)
        width = self.base.width
        self.to_answer_type = nn.Linear(width, width)  # W_a
        self.to_question_type = nn.Linear(width, width)  # W_q
        self.answer_classifier = nn.Linear(width, 2)
        self.question_classifier = nn.Linear(width, len(QUESTION_TYPES))
        self.from_types = nn.Linear(2 * width, width)
        self.to_distance = nn.Linear(width + self.base.encoder.width, 1)  # W_t
        self.sharpness = nn.Parameter(torch.tensor(1.0))  # log of the Gaussian's exponent
        self.to_link = nn.Linear(width, 2 * len(embeddings.relations))
        self.to_role = nn.Linear(width, 2 * ROLES)
        self.to_source = nn.Linear(width, 1)

    def forward(self, batch: Sequence[PatternInput]) -> Output:
        fused = self.base.fuse(batch)
        h = fused.tokens[:, 0]  # eq. 2
        h_a, h_q = self.to_answer_type(h), self.to_question_type(h)  # eq. 3
        s_q = self._predicted_distance(batch, h)
        # Eq. 5 gives all candidates the same h_a ⊕ h_q, which eq. 7 would cancel. So they join
        # the question's vector, which each candidate's embedding is then matched with.
        question = h + self.from_types(torch.cat([h_a, h_q], 1)) if self.settings.types else h
        logits = self.base.score(batch, question)

        table = np.concatenate([np.stack(q.candidates) for q in batch], axis=1)
        answer, _, source, link, role, distance = torch.from_numpy(table).long().to(device())
        counts = torch.tensor([len(q.candidates.answer) for q in batch], device=device())
        row = torch.repeat_interleave(counts)
        scores = torch.zeros(len(row), device=device())
        outside = torch.zeros((), device=device())
        if self.settings.timeline:
            # Eq. 6, as a factor of the probability: its logarithm is added to the logit.
            scores = scores - self.sharpness.exp() * (distance - s_q[row]).square() / 2
            outside = -self.sharpness.exp() * MAX_DISTANCE**2 / 2
        if self.settings.subgraph:
            # A candidate is also known by how its fact attaches to the question.
            scores = scores + self.to_link(question)[row, link] + self.to_role(question)[row, role]
            scores = scores + self._source_scores(batch, fused)[row, source]
            outside = outside.new_tensor(_OUTSIDE)
        if self.settings.timeline or self.settings.subgraph:
            logits = logits + _pool(scores, row, answer, logits.shape, outside)  # eq. 7
        return Output(
            logits, self.answer_classifier(h_a), self.question_classifier(h_q), s_q, scores
        )

    def _predicted_distance(self, batch: Sequence[PatternInput], h: Tensor) -> Tensor:
        """Eq. 4."""
        if not self.settings.timeline:
            return h.new_zeros(len(h))
        central = self.base.encoder([q.central_tokens for q in batch])[:, 0]
        return self.to_distance(torch.cat([h, central], 1))[:, 0].float()

    def _source_scores(self, batch: Sequence[PatternInput], fused: Fused) -> Tensor:
        """How much each named entity, and a described one, is the one asked about."""
        per_token = self.to_source(fused.tokens)[..., 0]
        entities = pad([q.entities + [-3] * (MAX_ENTITIES - len(q.entities)) for q in batch])
        positions = (fused.slots[:, None] == entities[..., None]).int().argmax(2)
        return per_token.gather(1, functional.pad(positions, (0, 1)))  # a bridge reads token 0


def _pool(
    scores: Tensor, row: Tensor, answer: Tensor, shape: torch.Size, outside: Tensor
) -> Tensor:
    """Each answer's best candidate score, and `outside` where it has no candidate."""
    cells, cell = (row * shape[1] + answer).unique(return_inverse=True)
    best = scores.new_zeros(len(cells)).scatter_reduce(0, cell, scores, "amax", include_self=False)
    return outside.expand(shape.numel()).index_put((cells,), best).view(shape)
