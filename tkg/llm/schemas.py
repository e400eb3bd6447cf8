"""Keeps an in-process model's output within a JSON schema, as a server's `response_format` does."""

from collections.abc import Callable, Sequence
from typing import Any

import llguidance.hf
import torch
from llguidance import LLMatcher
from torch import Tensor


class SchemaGuide:
    def __init__(self, tokeniser: Any, vocabulary: int) -> None:
        self._tokens = llguidance.hf.from_tokenizer(tokeniser, vocabulary)

    def processor(self, formats: Sequence[Any]) -> Callable[[Tensor, Tensor], Tensor]:
        """A logits processor for one batch, with a `response_format` or None for each row."""
        matchers = {row: self._matcher(each) for row, each in enumerate(formats) if each}
        started = False

        def process(ids: Tensor, logits: Tensor) -> Tensor:
            nonlocal started
            for row, matcher in matchers.items():
                if started and not matcher.is_stopped():
                    matcher.consume_token(int(ids[row, -1]))
                bias = torch.frombuffer(bytearray(matcher.compute_logit_bias()), dtype=torch.uint8)
                logits[row].masked_fill_((bias == 0).to(logits.device), -torch.inf)
            started = True
            return logits

        return process

    def _matcher(self, response_format: Any) -> LLMatcher:
        schema = response_format["json_schema"]["schema"]
        # A weak model would otherwise write spaces until its budget is gone.
        spacing: Any = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
        return LLMatcher(self._tokens, LLMatcher.grammar_from_json_schema(schema, spacing))
