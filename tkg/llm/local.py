"""A Hugging Face chat model in this process."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import torch
from transformers import TextIteratorStreamer

from tkg.core.nn.hardware import device, fast_dtype
from tkg.core.nn.pretrained import from_pretrained
from tkg.errors import HarnessError
from tkg.llm.endpoint import Endpoint
from tkg.llm.messages import Prompt, Reply, Stream
from tkg.llm.schemas import SchemaGuide

_BATCH_TOKENS = 4_096  # bounds the memory of one batch


class Local:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    def count_tokens(self, prompt: Prompt) -> int:
        return len(self._prompt_ids(prompt))

    def complete(self, prompts: Sequence[Prompt]) -> Iterator[tuple[int, Reply]]:
        lengths, endpoint = list(map(self.count_tokens, prompts)), self._endpoint
        waiting = sorted(range(len(prompts)), key=lambda i: -lengths[i])
        while waiting and lengths[waiting[0]] + endpoint.max_new_tokens > endpoint.context:
            yield waiting.pop(0), Reply(error="The prompt is too long.", overflow=True)
        while waiting:
            size = max(1, _BATCH_TOKENS // (lengths[waiting[0]] + endpoint.max_new_tokens))
            batch, waiting = waiting[:size], waiting[size:]
            yield from zip(batch, self._generate([prompts[i] for i in batch]), strict=True)

    def stream(self, prompt: Prompt) -> Stream:
        pieces = TextIteratorStreamer(self._tokeniser, skip_prompt=True, skip_special_tokens=True)
        with ThreadPoolExecutor(1) as pool:
            work = pool.submit(self._generate, [prompt], pieces)
            work.add_done_callback(lambda _: pieces.end())  # also when it fails
            yield from filter(None, pieces)
            return work.result()[0]

    @cached_property
    def _tokeniser(self) -> Any:
        name = self._endpoint.model
        tokeniser = from_pretrained("AutoTokenizer", name, padding_side="left")
        if not tokeniser.chat_template:
            raise HarnessError(f"{name} is not a chat model: it has no chat template.")
        tokeniser.pad_token = tokeniser.pad_token or tokeniser.eos_token
        return tokeniser

    @cached_property
    def _network(self) -> Any:
        model = from_pretrained("AutoModelForCausalLM", self._endpoint.model, dtype=fast_dtype())
        return model.to(device()).eval()

    @cached_property
    def _guide(self) -> SchemaGuide:
        return SchemaGuide(self._tokeniser, self._network.config.vocab_size)

    def _prompt_ids(self, prompt: Prompt) -> list[int]:
        turns = [dict(turn) for turn in prompt.messages]
        for turn in turns:  # this model's own control tokens, beside the well-known ones
            for token in self._tokeniser.all_special_tokens:
                turn["content"] = turn["content"].replace(token, f"{token[0]} {token[1:]}")
        return self._tokeniser.apply_chat_template(turns, add_generation_prompt=True)["input_ids"]

    @torch.inference_mode()
    def _generate(self, prompts: list[Prompt], streamer: Any = None) -> list[Reply]:
        ids, padding = list(map(self._prompt_ids, prompts)), self._tokeniser.pad_token_id
        batch = self._tokeniser.pad({"input_ids": ids}, return_tensors="pt").to(device())
        formats = [prompt.options.get("response_format") for prompt in prompts]
        output = self._network.generate(
            **batch,
            max_new_tokens=self._endpoint.max_new_tokens,
            do_sample=False,
            pad_token_id=padding,
            logits_processor=[self._guide.processor(formats)] if any(formats) else None,
            streamer=streamer,
        )
        stops = self._network.generation_config.eos_token_id
        ends = {padding, *(stops if isinstance(stops, list) else [stops])}
        return [
            Reply(
                self._tokeniser.decode(new, skip_special_tokens=True),
                len(read),
                int((new != padding).sum()),
                cut_off=new[-1].item() not in ends,
            )
            for read, new in zip(ids, output[:, batch["input_ids"].shape[1] :], strict=True)
        ]
