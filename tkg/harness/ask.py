"""`harness ask`: questions in, answers with their plans and facts out."""

from collections.abc import Sequence
from typing import Any

from tkg.benchmarks.sources import find_source
from tkg.core.examples import Prediction, Question
from tkg.core.progress import say
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.graph.read_questions import MAX_QUESTION_LENGTH
from tkg.harness.data import given_benchmark, source_or_fallback
from tkg.harness.models import fitted
from tkg.harness.records import label
from tkg.harness.request import Request, plan_run

_DEFAULT_DATA, _FALLBACK_DATA = "wikidata12k", "sample"
_RANKED_ANSWERS = 10  # shown of a system that ranks every entity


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
        plan = plan_run(Request("qa", [system], llm=llm, model=model, settings=settings or {}))
        [entry], order = plan.entries, plan.settings.date_order
        if entry.gets_gold_links:
            raise HarnessError("linking=gold needs questions that come with their links.")
        if data is None:
            source, _ = source_or_fallback(_DEFAULT_DATA, _FALLBACK_DATA, order)
        else:
            source = find_source(data, order)
        for note in source.notes if source.layout is None else ():
            say(note)
        benchmark = given_benchmark(source.for_training(), order)
        self.graph, (self.system, _) = benchmark.graph, fitted(entry, benchmark, 0)

    def ask(self, questions: Sequence[str]) -> list[dict[str, Any]]:
        predictions = self.system.predict([Question(checked(text)) for text in questions])
        return [_reply(self.graph, *pair) for pair in zip(questions, predictions, strict=True)]


def checked(question: str) -> str:
    if not question.strip():
        raise HarnessError("The question is empty.")
    if len(question) > MAX_QUESTION_LENGTH:
        raise HarnessError(f"The question is longer than {MAX_QUESTION_LENGTH} characters.")
    return " ".join(question.encode(errors="replace").decode().split())


def _reply(graph: Graph, question: str, prediction: Prediction) -> dict[str, Any]:
    answers = prediction.answers if prediction.is_set else prediction.answers[:_RANKED_ANSWERS]
    return {
        "question": question,
        "answers": [label(graph, answer) for answer in answers],
        "evidence": [graph.fact(fact).as_json() for fact in prediction.evidence],
        **({"error": prediction.error} if prediction.error else {}),
        **prediction.details,
    }
