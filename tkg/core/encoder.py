"""Pretrained text encoders: tokens in, one vector per token out."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from tkg.core.hardware import device, fast_dtype
from tkg.core.pretrained import from_pretrained
from tkg.core.progress import track
from tkg.core.training import batches_by_length

MAX_TOKENS = 256

TokenIds = tuple[int, ...]


class Tokens(NamedTuple):
    ids: TokenIds
    spans: list[tuple[int, int]]  # in the text; empty for special tokens


@cache
def load_tokeniser(name: str) -> Any:
    # A question that spells out "[SEP]" means those letters.
    return from_pretrained(AutoTokenizer, name, split_special_tokens=True)


def load_encoder(name: str) -> Any:
    return from_pretrained(AutoModel, name, dtype=torch.float32)


def load_tunable_encoder(name: str, dropout: float = 0.0) -> Any:
    encoder = load_encoder(name)
    # Words that training never sees keep their place beside those that it does.
    encoder.get_input_embeddings().requires_grad_(False)
    for module in encoder.modules():
        if isinstance(module, nn.Dropout):
            module.p = dropout
    return encoder


def tokenise(name: str, texts: Sequence[str]) -> list[Tokens]:
    tokens: list[Tokens] = []
    for at in range(0, len(texts), 1024):  # the tokeniser's own records are large
        batch = load_tokeniser(name)(
            list(texts[at : at + 1024]),
            truncation=True,
            max_length=MAX_TOKENS,
            return_offsets_mapping=True,
        )
        tokens += map(Tokens, map(tuple, batch["input_ids"]), batch["offset_mapping"])
    return tokens


def pad(rows: Sequence[Sequence[int]], filler: int = -1) -> Tensor:
    longest = max(1, *map(len, rows))
    return torch.tensor([[*row, *[filler] * (longest - len(row))] for row in rows], device=device())


def padded_ids(sequences: Sequence[TokenIds]) -> tuple[Tensor, Tensor]:
    """Ids and the mask of real tokens; shapes: (sequences, longest)."""
    ids = pad(sequences)
    return ids.clamp(min=0), ids >= 0


@torch.no_grad()
def embed(name: str, texts: Sequence[str]) -> NDArray[np.float32]:
    """A unit vector for each text, from the frozen encoder; shape: (texts, width)."""
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    model, tokens = _frozen_encoder(name).model, tokenise(name, list(rows))
    vectors = np.empty((len(rows), model.config.hidden_size), np.float32)
    for batch in batches_by_length([len(t.ids) for t in tokens], 256):
        ids, mask = padded_ids([tokens[i].ids for i in batch])
        states = model(input_ids=ids, attention_mask=mask).last_hidden_state.float()
        vectors[batch] = normalize((states * mask[..., None]).sum(1)).cpu().numpy()
    return vectors[[rows[text] for text in texts]]


class TextEncoder(nn.Module):
    """An encoder that is fine-tuned, or frozen: then each text is encoded only once."""

    def __init__(self, name: str, *, frozen: bool) -> None:
        super().__init__()
        # Loading may draw random numbers, and a frozen encoder is loaded only the first time.
        with torch.random.fork_rng():
            self.frozen = _frozen_encoder(name) if frozen else None
            self.tuned = None if frozen else load_encoder(name)
        self.width: int = (self.frozen.model if self.frozen else self.tuned).config.hidden_size  # type: ignore[union-attr]

    def prepare(self, sequences: Sequence[TokenIds]) -> None:
        """Encode ahead, in batches that waste no padding."""
        if self.frozen:
            self.frozen.remember(sequences)

    def forward(self, sequences: Sequence[TokenIds]) -> Tensor:
        """Shape: (sequences, longest, width)."""
        if self.tuned is not None:
            ids, mask = padded_ids(sequences)
            return self.tuned(input_ids=ids, attention_mask=mask).last_hidden_state
        assert self.frozen
        self.frozen.remember(sequences)
        return pad_sequence([self.frozen.states[ids] for ids in sequences], True).float()


class _FrozenEncoder:
    def __init__(self, name: str) -> None:
        self.model = load_encoder(name).to(device(), fast_dtype()).eval()
        self.states: dict[TokenIds, Tensor] = {}

    @torch.no_grad()
    def remember(self, sequences: Sequence[TokenIds]) -> None:
        new = [ids for ids in dict.fromkeys(sequences) if ids not in self.states]
        batches = batches_by_length([len(ids) for ids in new], 128)
        for batch in track(batches, "Encoding questions") if len(batches) > 20 else batches:
            ids, mask = padded_ids([new[i] for i in batch])
            states = self.model(input_ids=ids, attention_mask=mask).last_hidden_state
            for i, row in zip(batch, states, strict=True):
                self.states[new[i]] = row[: len(new[i])]


_frozen_encoder = lru_cache(maxsize=1)(_FrozenEncoder)
