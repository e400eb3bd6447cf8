"""The trained recogniser: it tags the words of names, and classifies a question's relations."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from tkg.core.nn.encoder import Tokens, load_tunable_encoder, padded_ids, tokenise
from tkg.core.nn.hardware import device, mixed_precision
from tkg.core.nn.training import batches_by_length, train
from tkg.core.top_k import top_k
from tkg.retrievers.mentions import Linked
from tkg.retrievers.settings import RecogniserSettings

ROLES = ("asked", "stated", "bridging")

_MIN_STEPS = 150
_IGNORED = -1.0
_HEAD_GAIN = 4.0  # lets the new heads learn at the encoder's small learning rate


@dataclass(frozen=True)
class Recognised:
    spans: list[tuple[int, int]]  # of each token in the text
    inside: np.ndarray  # the probability that each token is part of a name
    relations: dict[str, tuple[int, ...]]  # by role


class Recogniser(nn.Module):
    def __init__(self, settings: RecogniserSettings, relations: int) -> None:
        super().__init__()
        self.settings, self.none = settings, relations  # the class after the last relation
        self.encoder = load_tunable_encoder(settings.encoder, settings.dropout)
        width = self.encoder.width
        self.tagger = nn.Linear(width, 1)
        # Each role attends to its own words: "won" may be asked, and "nominated" stated.
        self.attention = nn.Linear(width, len(ROLES))
        self.classifiers = nn.ModuleList(nn.Linear(width, relations + 1) for _ in ROLES)
        self.to(device())

    def forward(self, tokens: Sequence[Tokens]) -> tuple[Tensor, Tensor]:
        """Logits of shapes (questions, tokens) and (questions, roles, relations + 1)."""
        ids, mask = padded_ids([t.ids for t in tokens])
        states = self.encoder(ids, mask)
        weights = (_HEAD_GAIN * self.attention(states)).masked_fill(~mask[..., None], -1e4)
        pooled = weights.softmax(1).transpose(1, 2) @ states
        relations = [head(pooled[:, role]) for role, head in enumerate(self.classifiers)]
        return _HEAD_GAIN * self.tagger(states)[..., 0], _HEAD_GAIN * torch.stack(relations, 1)

    def fit(self, questions: Sequence[Linked]) -> None:
        tokens = tokenise(self.settings.encoder, [question.text for question in questions])
        tags = [_tags(question, t) for question, t in zip(questions, tokens, strict=True)]
        roles = torch.zeros(len(questions), len(ROLES), self.none + 1)
        for i, question in enumerate(questions):
            for j, role in enumerate(ROLES):
                relations = list(getattr(question.links, role)) or [self.none]
                roles[i, j, relations] = 1 / len(relations)

        def loss_of(batch: list[int]) -> Tensor:
            inside, relations = self([tokens[i] for i in batch])
            wanted = pad_sequence([tags[i] for i in batch], True, _IGNORED).to(device())
            real = wanted != _IGNORED
            tagging = functional.binary_cross_entropy_with_logits(inside[real], wanted[real])
            targets = roles[batch].flatten(0, 1).to(device())
            return 3 * tagging + functional.cross_entropy(relations.flatten(0, 1), targets)

        schedule = self.settings.schedule.at_least(_MIN_STEPS, len(questions))
        train("Training the recogniser", self, schedule, [len(t.ids) for t in tokens], loss_of)

    @torch.inference_mode()
    def recognise(self, texts: Sequence[str]) -> list[Recognised]:
        tokens = tokenise(self.settings.encoder, texts)
        found: dict[int, Recognised] = {}
        for batch in batches_by_length([len(t.ids) for t in tokens], 128):
            with mixed_precision():
                inside, relations = self([tokens[i] for i in batch])
            tagged = inside.float().sigmoid().cpu().numpy()
            chances = relations.float().softmax(-1).cpu().numpy()
            for row, i in enumerate(batch):
                by_role = dict(zip(ROLES, map(self._chosen, chances[row]), strict=True))
                found[i] = Recognised(tokens[i].spans, tagged[row, : len(tokens[i].ids)], by_role)
        return [found[i] for i in range(len(texts))]

    def _chosen(self, chances: np.ndarray) -> tuple[int, ...]:
        """The likeliest relation, and a close second: four hops have two bridging relations."""
        best, second = top_k(chances, 2)
        if best == self.none:
            return ()
        return (best, second) if second != self.none and chances[second] > 0.3 else (best,)


def _tags(question: Linked, tokens: Tokens) -> Tensor:
    return torch.tensor(
        [
            float(begin < stop and any(m.begin <= begin < m.stop for m in question.mentions))
            for begin, stop in tokens.spans
        ]
    )
