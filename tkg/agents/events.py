"""What a conversation says in one turn, piece by piece, to the terminal and the web page alike."""

from collections.abc import Iterator
from typing import Any, Protocol

from tkg.agents.lookups import Finding
from tkg.agents.tools import in_time_order
from tkg.errors import HarnessError
from tkg.graph.read.questions import checked_question

Event = dict[str, Any]

MAX_CITED = 20


class Conversation(Protocol):
    def respond(self, message: str) -> Iterator[Event]: ...


def turn(conversation: Conversation, message: str) -> Iterator[Event]:
    """A failure ends the turn, and not the conversation."""
    try:
        yield from conversation.respond(checked_question(message))
    except HarnessError as error:
        yield {"type": "error", "text": str(error)}


def called(tool: str, arguments: dict[str, Any], finding: Finding) -> Event:
    return {"type": "tool", "tool": tool, "arguments": arguments, "result": finding.about}


def said(text: str) -> Event:
    return {"type": "text", "text": text}


def concluded(answers: list[str], evidence: list[dict[str, str]]) -> Event:
    distinct = list({tuple(fact.values()): fact for fact in evidence}.values())
    return {"type": "end", "answers": answers, "evidence": in_time_order(distinct[:MAX_CITED])}
