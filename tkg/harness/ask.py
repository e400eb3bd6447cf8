"""`harness ask`: questions in, answers with their plans and facts out."""

from collections.abc import Sequence
from typing import Any

from tkg.core.examples import Prediction, Question
from tkg.core.protocols import Answerer
from tkg.graph.graph import Graph
from tkg.graph.plans.plan import label
from tkg.graph.read.questions import checked_question
from tkg.harness.request import Request, plan_run
from tkg.harness.workspace import GraphWorkspace


class Asker:
    """A system on a graph. It is fitted on first use, and then comes from the cache."""

    def __init__(
        self,
        data: str | None = None,
        system: str = "planner",
        llm: str | None = None,
        model: str | None = None,
        settings: dict[str, Any] | None = None,
    ) -> None:
        # Options that this one system would ignore are refused.
        plan_run(Request("qa", [system], llm=llm, model=model, settings=settings or {}))
        workspace = GraphWorkspace(data, llm, model, settings)
        self.system, self.graph = workspace.answerer(system), workspace.graph

    def ask(self, questions: Sequence[str]) -> list[dict[str, Any]]:
        return replies_of(self.system, self.graph, questions)


def replies_of(system: Answerer, graph: Graph, questions: Sequence[str]) -> list[dict[str, Any]]:
    predictions = system.predict([Question(checked_question(text)) for text in questions])
    return [_reply(graph, *pair) for pair in zip(questions, predictions, strict=True)]


def _reply(graph: Graph, question: str, prediction: Prediction) -> dict[str, Any]:
    return {
        "question": question,
        "answers": [label(graph, answer) for answer in prediction.shown_answers],
        "evidence": [graph.fact(fact).as_json() for fact in prediction.evidence],
        **({"error": prediction.error} if prediction.error else {}),
        **prediction.details,
    }
