"""A conversation with a graph, in the terminal or on a web page."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from tkg.agents.agent import Agent
from tkg.agents.dialogue import Dialogue
from tkg.agents.events import Conversation, Event, turn
from tkg.agents.llm_chat import LlmConversation
from tkg.agents.settings import AgentSettings
from tkg.agents.tools import graph_tools
from tkg.agents.wording import HELP
from tkg.core.progress import say
from tkg.graph.plans.text import known_until
from tkg.harness.cli.replies import print_line, print_timeline
from tkg.harness.cli.terminal import output, plain
from tkg.harness.run.request import settings_for
from tkg.harness.workspace import GraphWorkspace

_CHAT_TOOLS = {"systems": ("planner", "patkgqa", "ranker", "imr")}
_GOODBYES = {"exit", "quit", "bye", "/exit", "/quit"}


def conversations(workspace: GraphWorkspace) -> tuple[str, Callable[[], Conversation]]:
    """A line about the chat, and what begins a conversation."""
    settings = None
    if "llm" in workspace.values:  # first, since a wrong address should not wait for a fit
        settings = settings_for("llm-agent", "quick", _CHAT_TOOLS | workspace.values)
    graph = workspace.graph
    about = f"{workspace.source.name}: {len(graph):,} facts up to {known_until(graph)}"
    if not isinstance(settings, AgentSettings):
        workspace.answerer("planner")
        return f"{about} · planner", partial(Dialogue, workspace)
    agent = Agent(settings, graph_tools(workspace, settings.systems), str(known_until(graph)))
    return f"{about} · {agent.llm.endpoint.model}", partial(LlmConversation, agent, graph)


def in_terminal(workspace: GraphWorkspace, as_json: bool) -> None:
    about, begin = conversations(workspace)
    say(f"{about}\n{HELP} “exit” ends the chat.")
    conversation = begin()
    for message in _messages():
        events = turn(conversation, message)
        if as_json:
            print(json.dumps(summary(message, events)), flush=True)
        else:
            if not sys.stdin.isatty():
                print_line("You", message)
            _print_turn(events)


def on_web(workspace: GraphWorkspace, port: int) -> None:
    from tkg.agents import web

    with web.listen(port) as listener:
        site = web.ChatSite(*conversations(workspace))
        print(f"http://{web.HOST}:{listener.getsockname()[1]}", flush=True)
        web.server_for(site).run([listener])


def summary(message: str, events: Iterable[Event]) -> Event:
    whole: Event = {"question": message, "answers": [], "evidence": [], "text": "", "tools": []}
    for event in events:
        kind, rest = event["type"], {key: v for key, v in event.items() if key != "type"}
        if kind == "tool":
            whole["tools"].append(rest)
        elif kind == "text":
            whole["text"] += event["text"]
        else:
            whole |= rest if kind == "end" else {"error": event["text"]}
    return whole


def _messages() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  # gives `input` line editing and history
    with suppress(EOFError):
        while (line := input("> " * sys.stdin.isatty()).strip()).lower() not in _GOODBYES:
            yield from filter(None, [line])


def _print_turn(events: Iterable[Event]) -> None:
    console, is_speaking = output(), False
    for event in events:
        if is_speaking and event["type"] != "text":
            console.print()
        is_speaking = event["type"] == "text"
        if is_speaking:
            console.print(plain(event["text"]), style="bold", end="", soft_wrap=True)
        elif event["type"] == "tool":
            arguments = json.dumps(event["arguments"], ensure_ascii=False)
            print_line("Tool", f"{event['tool']} {arguments}", "dim")
        elif event["type"] == "error":
            print_line("Error", event["text"])
        else:
            print_timeline(event["evidence"])
    console.print()
