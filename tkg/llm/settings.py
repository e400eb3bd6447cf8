"""Settings of every system that uses a language model."""

from typing import Any, Self

from pydantic import PositiveFloat, PositiveInt

from tkg.core.protocols import Settings
from tkg.errors import HarnessError
from tkg.llm.client import Llm
from tkg.llm.endpoint import DEFAULT_LLM, Endpoint, resolve

_SHORTEST_PROMPT = 64  # tokens: a chat template and a short question


class LlmSettings(Settings):
    llm: str = DEFAULT_LLM
    model: str | None = None
    max_new_tokens: PositiveInt | None = None  # None: the model's own budget
    max_prompt_tokens: PositiveInt | None = None  # None: likewise, or its whole context
    concurrency: PositiveInt = 16
    timeout: PositiveFloat = 300  # seconds without a byte from the server
    endpoint: Endpoint | None = None  # filled in from `llm` and `model`

    def resolved(self) -> Self:
        endpoint = self.endpoint or resolve(self.llm, self.model)
        budgets = self.model_dump(
            include={"max_new_tokens", "max_prompt_tokens"}, exclude_none=True
        )
        endpoint = endpoint.model_copy(update=budgets)
        if endpoint.max_new_tokens + _SHORTEST_PROMPT > endpoint.context:
            raise HarnessError(
                f"max_new_tokens={endpoint.max_new_tokens} leaves no room for a prompt: the "
                f"context of {endpoint.model} is {endpoint.context} tokens."
            )
        return self.model_copy(update={"endpoint": endpoint})

    def connect(self) -> Llm:
        endpoint = self.resolved().endpoint
        assert endpoint
        return Llm(endpoint, self.concurrency, self.timeout)

    def identity(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={"llm", "model", "concurrency", "timeout"})

    def labels(self) -> list[str]:
        return [self.endpoint.model if self.endpoint else self.llm, *super().labels()]

    def pretrained(self) -> list[str]:
        here = [self.endpoint.model] if self.endpoint and not self.endpoint.url else []
        return [*here, *super().pretrained()]

    def notes(self) -> list[str]:
        name = self.labels()[0]
        if "llama-2" in name.lower():
            return []
        where = "on a server" if self.endpoint and self.endpoint.url else "in-process"
        return [f"The LLM is {name}, run {where}. Its scores are not Llama-2's."]
