"""A Hugging Face chat model in this process, as a LangChain chat model that really batches."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import torch
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult
from transformers import AutoModelForCausalLM, AutoTokenizer

from tkg.core.hardware import device, fast_dtype
from tkg.core.pretrained import from_pretrained
from tkg.errors import HarnessError

_BATCH_TOKENS = 4_096  # bounds the memory of one batch


class LocalChat(BaseChatModel):
    model_name: str
    max_new_tokens: int

    @property
    def _llm_type(self) -> str:
        return "transformers"

    @cached_property
    def tokeniser(self) -> Any:
        tokeniser = from_pretrained(AutoTokenizer, self.model_name, padding_side="left")
        if not tokeniser.chat_template:
            raise HarnessError(f"{self.model_name} is not a chat model: it has no chat template.")
        tokeniser.pad_token = tokeniser.pad_token or tokeniser.eos_token
        return tokeniser

    @cached_property
    def network(self) -> Any:
        model = from_pretrained(AutoModelForCausalLM, self.model_name, dtype=fast_dtype())
        return model.to(device()).eval()

    def get_num_tokens_from_messages(self, messages: list[BaseMessage], tools: Any = None) -> int:
        return len(self._prompt_ids(messages))

    def batch_as_completed(
        self, inputs: Sequence[Any], config: Any = None, **options: Any
    ) -> Iterator[tuple[int, AIMessage]]:
        prompts = [self._prompt_ids(self._convert_input(each).to_messages()) for each in inputs]
        waiting = sorted(range(len(prompts)), key=lambda i: -len(prompts[i]))
        while waiting:
            size = max(1, _BATCH_TOKENS // (len(prompts[waiting[0]]) + self.max_new_tokens))
            batch, waiting = waiting[:size], waiting[size:]
            yield from zip(batch, self._complete([prompts[i] for i in batch]), strict=True)

    def _generate(self, messages: list[BaseMessage], *arguments: Any, **options: Any) -> ChatResult:
        [reply] = self._complete([self._prompt_ids(messages)])
        return ChatResult(generations=[ChatGeneration(message=reply)])

    def _prompt_ids(self, messages: list[BaseMessage]) -> list[int]:
        turns = convert_to_openai_messages(messages)
        # A name that spells a control token must not end the turn.
        for turn in turns:
            for token in self.tokeniser.all_special_tokens:
                turn["content"] = turn["content"].replace(token, f"{token[0]} {token[1:]}")
        return self.tokeniser.apply_chat_template(turns, add_generation_prompt=True)["input_ids"]

    @torch.inference_mode()
    def _complete(self, prompts: list[list[int]]) -> list[AIMessage]:
        batch = self.tokeniser.pad({"input_ids": prompts}, return_tensors="pt").to(device())
        padding = self.tokeniser.pad_token_id
        output = self.network.generate(
            **batch, max_new_tokens=self.max_new_tokens, do_sample=False, pad_token_id=padding
        )
        replies = []
        for prompt, ids in zip(prompts, output[:, batch["input_ids"].shape[1] :], strict=True):
            read, written = len(prompt), int((ids != padding).sum())
            usage = {"input_tokens": read, "output_tokens": written, "total_tokens": read + written}
            text = self.tokeniser.decode(ids, skip_special_tokens=True)
            replies.append(AIMessage(text, usage_metadata=usage))
        return replies
