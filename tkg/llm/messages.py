"""What is sent to a chat model and what comes back, in the terms of the OpenAI protocol."""

import re
from collections.abc import Generator, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

Message = dict[str, Any]

# The turn markers of ChatML, Llama-2 and Hermes tool calls, among others.
_MARKER = re.compile(r"<(?=\|\w+\|>|/?(?:s|tool_call|tool_response)>|</?SYS>>)|\[(?=/?INST\])")
_THINKING = "think|thinking|thought|reasoning"
_THINKING_ENDS = re.compile(
    rf"(?s).*(?:</(?:{_THINKING})>|\[/THINK\]|<\|channel\|>final<\|message\|>|assistantfinal)"
)
_THINKING_BEGINS = re.compile(rf"(?s)(?:<(?:{_THINKING})>|\[THINK\]|<\|channel\|>analysis).*")


def without_thinking(text: str) -> str:
    """A chat template may hold the opening tag, and a reply that is cut off has no closing one."""
    thought = _THINKING_ENDS.match(text)
    return _THINKING_BEGINS.sub("", text[thought.end() if thought else 0 :])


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
    cut_off: bool = False  # by the budget of new tokens

    @property
    def is_empty(self) -> bool:
        return not (self.tool_calls or without_thinking(self.text).strip())

    def checked(self, budget: int) -> Reply:
        """One that is cut off before any answer tells nothing of the model, and is a failure."""
        if not (self.cut_off and self.is_empty):
            return self
        return self._replace(
            error=f"The reply was cut off at {budget} tokens, before any answer. Raise the "
            "setting max_new_tokens: a model that thinks first may need thousands."
        )

    def details(self) -> dict[str, Any]:
        """What a stored prediction keeps of it."""
        if self.error:
            return {"error": self.error} | (
                {"reply": self.text, "cut_off": True} if self.cut_off else {}
            )
        counts = {"prompt_tokens": self.prompt_tokens, "completion_tokens": self.completion_tokens}
        marks = {"cut_off": self.cut_off, "empty": self.is_empty}
        return {"reply": self.text, **counts} | {name: True for name in marks if marks[name]}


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
