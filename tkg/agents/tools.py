"""Every registered system, and the graph's own lookups, as LangChain tools. All only read."""

import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool, ToolException
from pydantic import BaseModel

from tkg.agents import arguments, lookups
from tkg.agents.lookups import Finding
from tkg.agents.workspace import Workspace
from tkg.core import registry
from tkg.core.examples import Prediction, Question
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.graph.plans.plan import label
from tkg.graph.read.questions import checked_question

SHOWN = 12  # answers and facts that a model is shown of one result

_LOOKUPS: dict[str, tuple[Callable[[Graph, Any], Finding], type[BaseModel], str]] = {
    "search_entities": (
        lookups.search_entities,
        arguments.Searching,
        "Finds how the graph spells a name, and which relations the entity has.",
    ),
    "timeline": (
        lookups.timeline,
        arguments.Listing,
        "Lists an entity's latest facts. relation and during (a date or range) may be empty.",
    ),
    "run_plan": (
        lookups.run_plan,
        arguments.Planning,
        "Looks up facts of a relation; leave the unknown side empty. Keeps those during, before or "
        "after a date or an anchor fact, if one is given, and picks all, the first or the last.",
    ),
}


def graph_tools(workspace: Workspace, systems: Iterable[str] | None = None) -> list[BaseTool]:
    """By default every system but the agent itself. Each is fitted when it is first called."""
    tools = []
    for name in [n for n in registry.systems() if n != "llm-agent"] if systems is None else systems:
        spec = registry.system(name)
        if spec.task == "qa":
            about = f"Answers a whole question about the graph. {spec.summary}."
            tools.append(_tool(name, about, arguments.Asking, partial(_ask, workspace, name)))
        else:
            about = (
                "Forecasts the object of (subject, relation, ?) at a future date; with inverse, "
                f"who will do it to the subject. {spec.summary}."
            )
            run = partial(_forecast, workspace, name)
            tools.append(_tool(name, about, arguments.Forecasting, run))
    for name, (look_up, schema, about) in _LOOKUPS.items():
        tools.append(_tool(name, about, schema, partial(_on_graph, workspace, look_up)))
    return tools


def as_text(finding: Finding, shown: int = SHOWN) -> str:
    """JSON, in which a name is always a quoted string. Its facts are in time order."""
    about = {
        key: v[: max(1, shown)] if isinstance(v, list) else v for key, v in finding.about.items()
    }
    facts = [list(fact.values()) for fact in in_time_order(finding.evidence[:shown])]
    return json.dumps(about | ({"facts": facts} if facts else {}), ensure_ascii=False)


def in_time_order(facts: list[dict[str, str]]) -> list[dict[str, str]]:
    def start(fact: dict[str, str]) -> tuple[int, str]:
        year, _, rest = fact["start"][1:].partition("-")
        return (int(fact["start"][0] + year), rest) if year.isdigit() else (-(10**6), "")

    return sorted(facts, key=start)


def finding_of(graph: Graph, prediction: Prediction) -> Finding:
    if prediction.error:
        raise HarnessError(prediction.error)
    answers = [label(graph, answer) for answer in prediction.shown_answers]
    kept = ("plan", "confidence", "reason", "message", "choices")
    about = {key: value for key in kept if (value := prediction.details.get(key))}
    cited = set(prediction.evidence)
    by_relevance = dict.fromkeys(
        [*filter(cited.__contains__, prediction.considered), *prediction.evidence]
    )
    return Finding.citing(graph, list(by_relevance), answers=answers, **about)


def _tool(
    name: str, about: str, schema: type[BaseModel], run: Callable[[Any], Finding]
) -> BaseTool:
    def call(**given: Any) -> tuple[str, Finding]:
        try:
            finding = run(schema(**given))
        except HarnessError as error:
            raise ToolException(str(error)) from error
        return as_text(finding), finding

    return StructuredTool(
        name=name,
        description=about,
        args_schema=schema,
        func=call,
        response_format="content_and_artifact",
        handle_tool_error=True,
        handle_validation_error=lambda error: "; ".join(
            f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors()
        ),
    )


def call_tool(tool: BaseTool, given: dict[str, Any]) -> Finding:
    """A failure is a finding too, so that a model can read it and try again."""
    message = tool.invoke({"type": "tool_call", "id": "call", "name": tool.name, "args": given})
    return message.artifact or Finding({"error": message.content})


def _on_graph(
    workspace: Workspace, look_up: Callable[[Graph, Any], Finding], given: Any
) -> Finding:
    return look_up(workspace.graph, given)


def _ask(workspace: Workspace, system: str, given: arguments.Asking) -> Finding:
    question = Question(checked_question(given.question))
    return finding_of(workspace.graph, *workspace.answerer(system).predict([question]))


def _forecast(workspace: Workspace, system: str, given: arguments.Forecasting) -> Finding:
    return forecast_finding(workspace.forecast(system, **given.model_dump()))


def forecast_finding(reply: dict[str, Any]) -> Finding:
    about = {
        key: reply[key] for key in ("question", "answers", "known_until", "error") if key in reply
    }
    return Finding(
        about | {"scores": [round(s, 3) for s in reply["scores"]]}, reply["evidence"][::-1]
    )
