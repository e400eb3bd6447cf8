"""What is sent to a chat model and what comes back, in the terms of the OpenAI protocol."""

import re
from collections.abc import Generator, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

Message = dict[str, Any]

# The turn markers of ChatML, Llama-2 and Hermes tool calls, among others.
_MARKER = re.compile(r"<(?=\|\w+\|>|/?(?:s|tool_call|tool_response)>|</?SYS>>)|\[(?=/?INST\])")


class Prompt(NamedTuple):
    messages: list[Message]
    options: dict[str, Any]  # `tools`, `tool_choice` or `response_format`

    @classmethod
    def of(cls, prompt: str | Prompt) -> Prompt:
        """A name that spells a turn marker must not end the turn."""
        messages, options = ([user(prompt)], {}) if isinstance(prompt, str) else prompt
        return cls(
            [m | {"content": _MARKER.sub(r"\g<0> ", m["content"])} for m in messages], options
        )


class Reply(NamedTuple):
    text: str = ""
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    error: str | None = None
    overflow: bool = False  # the error is that the prompt was too long
    tool_calls: list[Message] | None = None

    def details(self) -> dict[str, Any]:
        """What a stored prediction keeps of it."""
        if self.error:
            return {"error": self.error}
        counts = {"prompt_tokens": self.prompt_tokens, "completion_tokens": self.completion_tokens}
        return {"reply": self.text, **counts}


Stream = Generator[str, None, Reply]  # pieces of text, and then the whole reply


class Backend(Protocol):
    def count_tokens(self, prompt: Prompt) -> int: ...

    def complete(self, prompts: Sequence[Prompt]) -> Iterator[tuple[int, Reply]]:
        """Each reply with its prompt's position, as soon as it is there."""

    def stream(self, prompt: Prompt) -> Stream: ...


def user(text: str) -> Message:
    return {"role": "user", "content": text}


def assistant(text: str) -> Message:
    return {"role": "assistant", "content": text}
