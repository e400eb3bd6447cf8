"""Asks an answerer many questions, so that one which makes it raise costs only its own answer."""

from collections.abc import Sequence
from typing import Any

from tkg.core.examples import Prediction, Question
from tkg.core.protocols import Answerer
from tkg.errors import HarnessError, SystemFailedError, as_failure
from tkg.graph.graph import Graph
from tkg.graph.plans.plan import label
from tkg.graph.read.questions import checked_question

_GIVE_UP_AFTER = 32  # failures without a single answer: the fault is the system's


def predict_each(system: Answerer, questions: Sequence[Question]) -> list[Prediction]:
    """A batch that raises is halved, until the questions that cause it stand alone."""
    done: list[Prediction] = []
    waiting, failures = [questions] if questions else [], 0
    while waiting:
        batch = waiting.pop()
        try:
            done += _predictions(system, batch)
        except HarnessError as error:
            if len(batch) == 1 or len(done) == failures >= _GIVE_UP_AFTER:
                done += [Prediction(error=str(error)) for _ in batch]
                failures += len(batch)
            else:
                waiting += batch[len(batch) // 2 :], batch[: len(batch) // 2]
    return done


def _predictions(system: Answerer, questions: Sequence[Question]) -> list[Prediction]:
    with as_failure():
        predictions = list(system.predict(questions))
    if len(predictions) != len(questions):
        raise SystemFailedError(f"{len(predictions)} predictions for {len(questions)} questions.")
    return predictions


def replies_of(system: Answerer, graph: Graph, questions: Sequence[str]) -> list[dict[str, Any]]:
    """The objects of `harness ask --json`."""
    predictions = predict_each(system, [Question(checked_question(text)) for text in questions])
    return [_reply(graph, *pair) for pair in zip(questions, predictions, strict=True)]


def _reply(graph: Graph, question: str, prediction: Prediction) -> dict[str, Any]:
    return {
        "question": question,
        "answers": [label(graph, answer) for answer in prediction.shown_answers],
        "evidence": [graph.fact(fact).as_json() for fact in prediction.evidence],
        **({"error": prediction.error} if prediction.error else {}),
        **prediction.details,
    }
