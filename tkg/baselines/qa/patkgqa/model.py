"""PATKGQA (Liu et al. 2024): TempoQR, plus a subgraph, type heads and timeline matching."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import pi, sqrt
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tkg.baselines.qa.inputs import Input
from tkg.baselines.qa.patkgqa.candidates import Candidates
from tkg.baselines.qa.settings import PatkgqaSettings
from tkg.baselines.qa.tcomplex import TComplEx
from tkg.baselines.qa.tempoqr import Fused, TempoQR
from tkg.core.nn.encoder import TokenIds
from tkg.core.nn.hardware import device
from tkg.retrievers.subgraph import Subgraph

QUESTION_TYPES = ("before/after", "first/last", "multi-hop")
OUTSIDE = -60.0  # added to answers outside the subgraph: they rank last, yet have a finite loss

_NEVER = -1e4  # in the place of −inf, whose sums have no gradient


@dataclass(frozen=True)
class PatternInput(Input):
    subgraph: Subgraph
    candidates: Candidates
    central_tokens: TokenIds


class Pattern(NamedTuple):
    """What the model makes of each question's words."""

    fused: Fused
    question: Tensor  # shape: (questions, width)
    types: Tensor  # h_a ⊕ h_q, or zeros; shape: (questions, 2 × width)
    distance: Tensor  # s_q; shape: (questions,)


class Offered(NamedTuple):
    """The `Candidates` of a batch, one question's after another's."""

    row: Tensor  # of the question
    answer: Tensor
    fact: Tensor
    source: Tensor
    link: Tensor
    role: Tensor
    distance: Tensor

    @classmethod
    def of(cls, batch: Sequence[PatternInput]) -> Offered:
        table = np.concatenate([np.stack(q.candidates) for q in batch], axis=1)
        counts = torch.tensor([len(q.candidates.answer) for q in batch], device=device())
        return cls(torch.repeat_interleave(counts), *torch.from_numpy(table).long().to(device()))

    def best_of_each(self, scores: Tensor, shape: torch.Size, outside: Tensor | float) -> Tensor:
        """Each answer's best candidate score, and `outside` where it has no candidate."""
        cells, cell = (self.row * shape[1] + self.answer).unique(return_inverse=True)
        best = scores.new_zeros(len(cells))
        best = best.scatter_reduce(0, cell, scores, "amax", include_self=False)
        filler = torch.as_tensor(outside, device=device())
        return filler.expand(shape.numel()).index_put((cells,), best).view(shape)


class Output(NamedTuple):
    logits: Tensor  # shape: (questions, entities + times)
    answer_type: Tensor  # shape: (questions, 2)
    question_type: Tensor  # shape: (questions, len(QUESTION_TYPES))
    distance: Tensor  # s_q; shape: (questions,)
    candidate_scores: Tensor  # in the order of `Offered`


class PatternModel(nn.Module, ABC):
    """Equations 2 to 4: TempoQR, and the heads that characterise a question's pattern."""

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

    def forward(self, batch: Sequence[PatternInput]) -> Output:
        fused = self.base.fuse(batch)
        h = fused.tokens[:, 0]  # eq. 2
        h_a, h_q = self.to_answer_type(h), self.to_question_type(h)  # eq. 3
        s_q = self._predicted_distance(batch, h)
        types = torch.cat([h_a, h_q], 1) * self.settings.types
        # Eq. 5 gives all candidates the same h_a ⊕ h_q. So that they can tell candidates apart,
        # they also join the question's vector, which each one's embedding is matched with.
        question = h + self.from_types(types) if self.settings.types else h
        logits = self.base.score(batch, question)
        logits, scores = self.reason(batch, Pattern(fused, question, types, s_q), logits)
        return Output(
            logits, self.answer_classifier(h_a), self.question_classifier(h_q), s_q, scores
        )

    @abstractmethod
    def reason(
        self, batch: Sequence[PatternInput], pattern: Pattern, logits: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The logits in the light of the subgraph, and the score of each candidate."""

    def _predicted_distance(self, batch: Sequence[PatternInput], h: Tensor) -> Tensor:
        """Eq. 4."""
        if not self.settings.timeline:
            return h.new_zeros(len(h))
        central = self.base.encoder([q.central_tokens for q in batch])[:, 0]
        return self.to_distance(torch.cat([h, central], 1))[:, 0].float()


class Patkgqa(PatternModel):
    """Equations 5 to 7."""

    def __init__(self, settings: PatkgqaSettings, embeddings: TComplEx) -> None:
        super().__init__(settings, embeddings)
        # W_p, in its parts for h_temp and for h_a ⊕ h_q.
        self.weigh_answer = nn.Linear(self.base.width, 1)
        self.weigh_types = nn.Linear(2 * self.base.width, 1, bias=False)

    def reason(
        self, batch: Sequence[PatternInput], pattern: Pattern, logits: Tensor
    ) -> tuple[Tensor, Tensor]:
        offered = Offered.of(batch)
        scores = logits.new_zeros(len(offered.row))
        if self.settings.timeline:
            gaps = offered.distance - pattern.distance[offered.row]
            matching = (-gaps.square() / 2).exp() / sqrt(2 * pi)  # eq. 6
            of_answers = self.weigh_answer(torch.cat([self.base.entities, self.base.times]))
            of_types = self.weigh_types(pattern.types)
            weights = of_answers[offered.answer, 0] + of_types[offered.row, 0]
            # W_p h_e of eq. 5 and 7, kept positive, so that a match raises the probability.
            scores = matching * functional.softplus(weights.float())
        if self.settings.subgraph:  # eq. 7
            return logits + offered.best_of_each(scores, logits.shape, OUTSIDE), scores
        if self.settings.timeline:
            return reweighted(logits, offered.best_of_each(scores, logits.shape, _NEVER)), scores
        return logits, scores


def reweighted(logits: Tensor, matching: Tensor) -> Tensor:
    """Move probability among the answers that have a timeline distance. All others keep theirs."""
    has_distance = matching > _NEVER
    before = logits.masked_fill(~has_distance, _NEVER).logsumexp(1, keepdim=True)
    after = (logits + matching).logsumexp(1, keepdim=True)
    return torch.where(has_distance, logits + matching + before - after, logits)
