"""Pretrained text encoders: tokens in, one vector per token out."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Regex, Tokenizer, pre_tokenizers
from torch import Tensor, nn
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence

from tkg.core.nn.bert import Bert
from tkg.core.nn.hardware import device, fast_dtype
from tkg.core.nn.inference import infer_in_batches
from tkg.core.nn.pretrained import from_pretrained, local_file
from tkg.core.nn.training import batches_by_length
from tkg.core.progress import track
from tkg.errors import HarnessError
from tkg.graph.names import HAN

MAX_TOKENS = 256

_DROPOUT = 0.1  # BERT's own

TokenIds = tuple[int, ...]


class Tokens(NamedTuple):
    ids: TokenIds
    spans: list[tuple[int, int]]  # in the text; empty for special tokens


class _AnyEncoder(nn.Module):
    """One of transformers' models, with the interface of `Bert`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.model = from_pretrained("AutoModel", name, dtype=torch.float32)
        self.width, self.dropout = self.model.config.hidden_size, 0.0

    @property
    def word_vectors(self) -> Tensor:
        return self.model.get_input_embeddings().weight

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        for module in self.model.modules():
            if isinstance(module, nn.Dropout):
                module.p = self.dropout
        return self.model(input_ids=ids, attention_mask=mask).last_hidden_state


Encoder = Bert | _AnyEncoder


@cache
def load_tokeniser(name: str) -> Tokenizer:
    if not local_file(name, "tokenizer.json"):  # fetch it, or convert an older format
        tokeniser = from_pretrained("AutoTokenizer", name).backend_tokenizer
    if path := local_file(name, "tokenizer.json"):
        tokeniser = Tokenizer.from_file(str(path))
    if splitter := tokeniser.pre_tokenizer:  # no token may reach across the edge of a Chinese name
        apart = pre_tokenizers.Split(Regex(f"[{HAN}]"), "isolated")
        tokeniser.pre_tokenizer = pre_tokenizers.Sequence([splitter, apart])
    tokeniser.no_padding()
    tokeniser.enable_truncation(MAX_TOKENS)
    tokeniser.encode_special_tokens = True  # a question that spells out "[SEP]" means those letters
    return tokeniser


def mask_token(name: str) -> int:
    for id_, token in load_tokeniser(name).get_added_tokens_decoder().items():
        if token.content.strip("[]<>").lower() == "mask":
            return id_
    raise HarnessError(f"The encoder {name} has no mask token.")


def load_encoder(name: str, dropout: float = 0.0) -> Encoder:
    with torch.random.fork_rng():  # a seed gives the same model whether or not this is a download
        other = None if local_file(name, "model.safetensors") else _AnyEncoder(name)
        config, weights = (local_file(name, file) for file in ("config.json", "model.safetensors"))
        encoder = (config and weights and Bert.read(config, weights)) or other or _AnyEncoder(name)
    encoder.dropout = dropout
    return encoder


def load_tunable_encoder(name: str, dropout: float = 0.0) -> Encoder:
    encoder = load_encoder(name, dropout)
    # Words that training never sees keep their place beside those that it does.
    encoder.word_vectors.requires_grad_(False)
    return encoder


def tokenise(name: str, texts: Sequence[str]) -> list[Tokens]:
    tokens: list[Tokens] = []
    for at in range(0, len(texts), 1024):  # the tokeniser's own records are large
        batch = list(texts[at : at + 1024])
        for text, encoded in zip(batch, load_tokeniser(name).encode_batch(batch), strict=True):
            # Some tokenisers count the space before a word as part of it.
            spans = [(b + (b < s and text[b] == " "), s) for b, s in encoded.offsets]
            tokens.append(Tokens(tuple(encoded.ids), spans))
    return tokens


def pad(rows: Sequence[Sequence[int]], filler: int = -1) -> Tensor:
    longest = max(1, *map(len, rows))
    return torch.tensor([[*row, *[filler] * (longest - len(row))] for row in rows], device=device())


def padded_ids(sequences: Sequence[TokenIds]) -> tuple[Tensor, Tensor]:
    """Ids and the mask of real tokens; shapes: (sequences, longest)."""
    ids = pad(sequences)
    return ids.clamp(min=0), ids >= 0


def embed(name: str, texts: Sequence[str]) -> NDArray[np.float32]:
    """A unit vector for each text, from the frozen encoder; shape: (texts, width)."""
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    model, tokens = _frozen_encoder(name).model, tokenise(name, list(rows))
    vectors = np.empty((len(rows), model.width), np.float32)

    def encode(batch: list[int]) -> None:
        ids, mask = padded_ids([tokens[i].ids for i in batch])
        states = model(ids, mask).float()
        vectors[batch] = normalize((states * mask[..., None]).sum(1)).cpu().numpy()

    infer_in_batches([len(t.ids) for t in tokens], encode)
    return vectors[[rows[text] for text in texts]]


class TextEncoder(nn.Module):
    """An encoder that is fine-tuned, or frozen: then each text is encoded only once."""

    def __init__(self, name: str, *, frozen: bool) -> None:
        super().__init__()
        self.frozen = _frozen_encoder(name) if frozen else None
        self.tuned = None if frozen else load_encoder(name, _DROPOUT)
        self.width: int = (self.frozen.model if self.frozen else self.tuned).width  # type: ignore[union-attr]

    def prepare(self, sequences: Sequence[TokenIds]) -> None:
        """Encode ahead, in batches that waste no padding."""
        if self.frozen:
            self.frozen.remember(sequences)

    def forward(self, sequences: Sequence[TokenIds]) -> Tensor:
        """Shape: (sequences, longest, width)."""
        if self.tuned is not None:
            return self.tuned(*padded_ids(sequences))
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
            states = self.model(*padded_ids([new[i] for i in batch]))
            for i, row in zip(batch, states, strict=True):
                self.states[new[i]] = row[: len(new[i])]


_frozen_encoder = lru_cache(maxsize=1)(_FrozenEncoder)
