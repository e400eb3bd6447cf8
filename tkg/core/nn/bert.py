"""BERT's forward pass over its published weights.

Importing transformers' own takes 2.5 s, which is most of what `harness ask` may take in all.
"""

import json
import re
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

# Older checkpoints name a layer norm's weights so.
_OLD_NAMES = {"gamma": "weight", "beta": "bias"}


class Bert(nn.Module):
    def __init__(self, config: dict[str, Any], weights: Path) -> None:
        super().__init__()
        self.config, self.width, self.dropout = config, config["hidden_size"], 0.0
        self.weights = nn.ParameterDict()
        for key, tensor in load_file(weights).items():
            if part := re.fullmatch(r"(?:bert\.)?(?:embeddings|encoder)\.(.+)\.(\w+)", key):
                name = f"{part[1]}.{_OLD_NAMES.get(part[2], part[2])}"
                self.weights[name.replace(".", "_")] = nn.Parameter(tensor.float())

    @classmethod
    def read(cls, config: Path, weights: Path) -> Bert | None:
        """None for any other architecture."""
        values = json.loads(config.read_bytes())
        kind = values.get("model_type"), values.get("hidden_act")
        is_plain = values.get("position_embedding_type", "absolute") == "absolute"
        return cls(values, weights) if kind == ("bert", "gelu") and is_plain else None

    @property
    def word_vectors(self) -> Tensor:
        return self.weights["word_embeddings_weight"]

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        x = functional.embedding(ids, self.word_vectors)
        x = x + self.weights["token_type_embeddings_weight"][0]
        x = x + self.weights["position_embeddings_weight"][: ids.shape[1]]
        x = self._dropped(self._norm("LayerNorm", x))
        for number in range(self.config["num_hidden_layers"]):
            layer = f"layer_{number}"
            x = self._added(f"{layer}_attention_output", self._attend(layer, x, mask), x)
            inner = functional.gelu(self._linear(f"{layer}_intermediate_dense", x))
            x = self._added(f"{layer}_output", inner, x)
        return x

    def _attend(self, layer: str, x: Tensor, mask: Tensor) -> Tensor:
        heads = self.config["num_attention_heads"]
        query, key, value = (
            self._linear(f"{layer}_attention_self_{part}", x)
            .unflatten(2, (heads, -1))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        visible = mask[:, None, None]
        if x.is_cpu and torch.is_inference_mode_enabled():
            # On texts as short as questions, this takes half the time of the fused kernel.
            scores = query @ key.transpose(2, 3) * query.shape[-1] ** -0.5
            mixed = scores.masked_fill_(~visible, -torch.inf).softmax(-1) @ value
        else:
            dropout = self.dropout * self.training
            mixed = functional.scaled_dot_product_attention(query, key, value, visible, dropout)
        return mixed.transpose(1, 2).flatten(2)

    def _added(self, name: str, inner: Tensor, x: Tensor) -> Tensor:
        update = self._dropped(self._linear(f"{name}_dense", inner))
        return self._norm(f"{name}_LayerNorm", update + x)

    def _linear(self, name: str, x: Tensor) -> Tensor:
        return functional.linear(x, self.weights[f"{name}_weight"], self.weights[f"{name}_bias"])

    def _norm(self, name: str, x: Tensor) -> Tensor:
        scale, shift = self.weights[f"{name}_weight"], self.weights[f"{name}_bias"]
        epsilon = self.config.get("layer_norm_eps", 1e-12)
        return functional.layer_norm(x, (self.width,), scale, shift, epsilon)

    def _dropped(self, x: Tensor) -> Tensor:
        return functional.dropout(x, self.dropout, self.training)
