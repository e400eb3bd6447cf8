"""An LLM that answers by calling tools, natively or by actions that a JSON schema constrains."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from tkg import prompts
from tkg.agents.lookups import Finding
from tkg.agents.settings import AgentSettings
from tkg.agents.tools import SHOWN, as_text, call_tool
from tkg.errors import HarnessError
from tkg.llm.budget import most_that_fit
from tkg.llm.messages import Message, Prompt, Reply, assistant, user, without_thinking

_FINISH = "answer"  # the action that ends the tool calls


class Step(NamedTuple):
    tool: str
    arguments: dict[str, Any]
    finding: Finding


class Agent:
    def __init__(
        self, settings: AgentSettings, tools: Sequence[BaseTool], known_until: str
    ) -> None:
        self.settings, self.llm = settings, settings.connect()
        self.tools = {tool.name: tool for tool in tools}
        self.definitions = [convert_to_openai_tool(tool, strict=True) for tool in tools]
        self.known_until = known_until

    @cached_property
    def is_native(self) -> bool:
        """A server may refuse tools, or accept them and leave them out of the prompt."""
        if not self.llm.endpoint.url and self.settings.actions == "native":
            raise HarnessError("Native tool calls need a server. Leave out actions=native.")
        if not self.llm.endpoint.url or self.settings.actions != "auto":
            return self.settings.actions == "native"
        hello = [user("Reply with OK.")]
        offer = {"tools": self.definitions, "tool_choice": "auto"}
        plain, offered = self.llm.complete([Prompt(hello, {}), Prompt(hello, offer)])
        are_dropped = plain.prompt_tokens and plain.prompt_tokens == offered.prompt_tokens
        return not (offered.error or are_dropped)

    @cached_property
    def instructions(self) -> str:
        text = prompts.render("agent", known_until=self.known_until)
        if self.is_native:
            return text
        lines = (
            f"- {f['name']}({', '.join(f['parameters']['properties'])}): {f['description']}"
            for f in (definition["function"] for definition in self.definitions)
        )
        return f"{text}\n{prompts.render('agent_actions', tools=chr(10).join(lines))}"

    def options(self, may_finish: bool) -> dict[str, Any]:
        """The first step must call a system, where there is one.

        No answer then comes from memory alone, and a weak model is not lost among the lookups.
        """
        systems = [d for d in self.definitions if d["function"]["name"] in self.settings.systems]
        offered = self.definitions if may_finish or not systems else systems
        if self.is_native:
            return {"tools": offered, "tool_choice": "auto" if may_finish else "required"}
        functions = (definition["function"] for definition in offered)
        actions = [_action(f["name"], arguments=f["parameters"]) for f in functions]
        schema = {"anyOf": actions + [_action(_FINISH)] * may_finish}
        return {
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "action", "schema": schema},
            }
        }


def _action(tool: str, **rest: Any) -> dict[str, Any]:
    properties = {"tool": {"type": "string", "enum": [tool]}, **rest}
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


@dataclass
class Episode:
    """One question's way to its answer. The caller sends `prompt()` and hands back the reply."""

    agent: Agent
    question: str
    earlier: Sequence[Message] = ()  # turns of the user and the assistant, alternating
    style: str = "agent_brief"  # the template that asks for the answer
    steps: list[Step] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    is_answering: bool = False  # no more tools
    is_done: bool = False

    @property
    def speaks_to_user(self) -> bool:
        """Whether any text of the next reply is the answer itself."""
        return self.is_answering or (self.agent.is_native and bool(self.steps))

    def prompt(self) -> Prompt:
        """The oldest turns go first where the context is short, and then facts."""
        llm, turns = self.agent.llm, len(self.earlier) // 2

        def with_room(room: int) -> Prompt:
            return self._prompt(min(room, SHOWN), max(0, room - SHOWN))

        budget = llm.endpoint.prompt_budget
        room = most_that_fit(SHOWN + turns, lambda n: llm.count_tokens(with_room(n)), budget)
        return with_room(room or 0)

    def advance(self, reply: Reply) -> None:
        self.replies.append(reply)
        if reply.error or (self.speaks_to_user and not reply.tool_calls) or self.is_answering:
            self.is_done = True
            return
        for tool, arguments in _calls(reply):
            is_repeat = any((tool, arguments) == step[:2] for step in self.steps)
            if tool == _FINISH or is_repeat or self._is_spent:
                self.is_answering = True
                return
            self.steps.append(Step(tool, arguments, self._run(tool, arguments)))
        self.is_answering = self._is_spent

    @property
    def _is_spent(self) -> bool:
        return len(self.steps) >= self.agent.settings.max_steps

    def _run(self, tool: str, arguments: dict[str, Any]) -> Finding:
        if tool not in self.agent.tools:
            known = ", ".join(self.agent.tools)
            return Finding({"error": f"That was no complete call of one of: {known}."})
        return call_tool(self.agent.tools[tool], arguments)

    def _prompt(self, shown: int, turns: int) -> Prompt:
        agent, earlier = self.agent, self.earlier[len(self.earlier) - 2 * turns :]
        results = [as_text(step.finding, shown) for step in self.steps]
        if self.is_answering:
            system = prompts.render("agent", known_until=agent.known_until)
            asking = prompts.render(self.style, question=self.question)
            text = prompts.render("agent_results", results="\n".join(results), asking=asking)
            return Prompt([{"role": "system", "content": system}, *earlier, user(text)], {})
        messages = [
            {"role": "system", "content": agent.instructions},
            *earlier,
            user(self.question),
        ]
        for number, (step, result) in enumerate(zip(self.steps, results, strict=True)):
            messages += _exchange(step, result, f"call{number:05d}", agent.is_native)
        return Prompt(messages, agent.options(may_finish=bool(self.steps)))


def _exchange(step: Step, result: str, call_id: str, is_native: bool) -> list[Message]:
    if not is_native:  # Llama-2 knows only alternating turns of the user and the assistant
        action = json.dumps({"tool": step.tool, "arguments": step.arguments}, ensure_ascii=False)
        return [assistant(action), user(f"Result: {result}")]
    function = {"name": step.tool, "arguments": json.dumps(step.arguments, ensure_ascii=False)}
    call = {"id": call_id, "type": "function", "function": function}
    return [
        assistant("") | {"tool_calls": [call]},
        {"role": "tool", "tool_call_id": call_id, "content": result},
    ]


def _calls(reply: Reply) -> list[tuple[str, dict[str, Any]]]:
    """Broken JSON, as after a cut-off, is a call of no tool."""
    try:
        if reply.tool_calls:
            functions = (call["function"] for call in reply.tool_calls)
            return [(f["name"], {**json.loads(f["arguments"])}) for f in functions]
        action = json.loads(without_thinking(reply.text))
        return [(str(action["tool"]), {**action.get("arguments", {})})]
    except ValueError, LookupError, TypeError:
        return [("invalid", {})]
