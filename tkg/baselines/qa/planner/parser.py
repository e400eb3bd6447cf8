"""The parser: a fine-tuned encoder that gives a probability to every choice in a reading."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from tkg.baselines.qa.planner.reading import ANSWERS, PICKS, TIMINGS, Cast, Role
from tkg.core.nn.encoder import Tokens, load_tunable_encoder, padded_ids, tokenise
from tkg.core.nn.hardware import device, fast_dtype, mixed_precision
from tkg.core.nn.inference import infer_in_batches
from tkg.graph.times import Precision

_GAIN = 4.0  # lets the new heads learn at the encoder's small learning rate
_MEANING_SCALE = 12.0
_RECALLED = 0.2
_SMALL_CHOICES = {
    "timing": len(TIMINGS),
    "pick": len(PICKS),
    "answer": len(ANSWERS),
    "anchor_pick": len(PICKS),
    "precision": len(Precision),
}
# `stated` has one more class than there are links: "the same as asked".
CHOICES = ("asked", "stated", "pivot_hop", "anchor_hop", *_SMALL_CHOICES)


class Parse(NamedTuple):
    """Log-probabilities for one question."""

    spans: list[tuple[int, int]]  # of its tokens
    roles: NDArray[np.float32]  # shape: (tokens, roles)
    choices: dict[str, NDArray[np.float32]]
    pinned: Sequence[Cast] = ()  # where the dates settle who is meant; see `pinning`


class Parser(nn.Module):
    meanings: Tensor

    def __init__(self, encoder: str, relation_vectors: NDArray[np.float32]) -> None:
        super().__init__()
        self.name, self.encoder = encoder, load_tunable_encoder(encoder)
        width, links = self.encoder.width, 2 * len(relation_vectors)
        self.register_buffer("meanings", torch.from_numpy(relation_vectors))
        self.tagger = nn.Linear(width, len(Role))
        self.attention = nn.Linear(width, 3)  # asked, stated, and the small choices
        self.links, self.sides = nn.Linear(width, links), nn.Linear(width, 2 * 3)
        self.same_link = nn.Linear(width, 1)
        self.small = nn.Linear(2 * width, sum(_SMALL_CHOICES.values()))
        for head in (self.attention, self.links, self.sides, self.small):
            nn.init.zeros_(head.weight)
        self.to(device())

    def forward(self, tokens: Sequence[Tokens]) -> tuple[Tensor, dict[str, Tensor]]:
        ids, mask = padded_ids([t.ids for t in tokens])
        states = self.encoder(ids, mask)
        roles = (_GAIN * self.tagger(states)).float().log_softmax(-1)
        # Choices are read off the words around the names, and a hop's link off its own name.
        tagged = roles.detach()
        focus = torch.cat(
            [
                _GAIN * self.attention(states) + tagged[..., :1],
                tagged[..., [Role.PIVOT_HOP, Role.ANCHOR_HOP]],
            ],
            -1,
        )
        weights = focus.masked_fill(~mask[..., None], -1e4).softmax(1)
        asked, stated, rest, pivot_hop, anchor_hop = (weights.transpose(1, 2) @ states).unbind(1)
        small = _GAIN * self.small(torch.cat([rest, states[:, 0]], 1))
        logits = [
            self._links(asked, 0),
            torch.cat([self._links(stated, 1), _GAIN * self.same_link(stated) + 4], 1),
            self._links(pivot_hop, 2),
            self._links(anchor_hop, 2),
            *small.split(list(_SMALL_CHOICES.values()), 1),
        ]
        return roles, {n: x.float().log_softmax(-1) for n, x in zip(CHOICES, logits, strict=True)}

    def _links(self, vector: Tensor, use: int) -> Tensor:
        """A relation is matched by its name's meaning too, so one never trained on has a chance."""
        meaning = _MEANING_SCALE * functional.normalize(vector) @ self.meanings.T
        side = _GAIN * self.sides(vector)[:, 2 * use : 2 * use + 2]
        return _GAIN * self.links(vector) + (meaning[:, :, None] + side[:, None]).flatten(1)

    @torch.no_grad()
    def recall_pretraining(self) -> None:
        """Part of the way back to its first weights, the encoder reads new wordings better."""
        pretrained = load_tunable_encoder(self.name).to(device())
        for tuned, first in zip(self.encoder.parameters(), pretrained.parameters(), strict=True):
            tuned.lerp_(first, _RECALLED)

    def end_training(self) -> None:
        """Only training needs float32 weights, which each batch would have to cast again."""
        self.encoder.to(fast_dtype())

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        tokens = tokenise(self.name, texts)
        parses: dict[int, Parse] = {}

        def parse_batch(batch: list[int]) -> None:
            with mixed_precision():
                roles, choices = self([tokens[i] for i in batch])
            tags = roles.cpu().numpy()
            arrays = {name: values.cpu().numpy() for name, values in choices.items()}
            for row, i in enumerate(batch):
                own = {name: values[row] for name, values in arrays.items()}
                parses[i] = Parse(tokens[i].spans, tags[row, : len(tokens[i].ids)], own)

        infer_in_batches([len(t.ids) for t in tokens], parse_batch)
        return [parses[i] for i in range(len(texts))]
