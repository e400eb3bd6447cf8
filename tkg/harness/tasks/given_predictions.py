"""Reads a file of predictions that were made elsewhere."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tkg.errors import HarnessError
from tkg.graph.read.questions import listed
from tkg.graph.read.table import Table, tidied

MISSING = "The file has no prediction for this."

_HEADINGS = {
    "id": ("id",),
    "question": ("question", "query"),
    # Beside predictions, a column called "answers" is likely to be the gold.
    "prediction": ("prediction predictions predicted", "answers", "answer"),
    "scores": ("scores",),
    "fingerprint": ("fingerprint",),
    "error": ("error",),
}


class Given(NamedTuple):
    answers: list[str]  # best first
    scores: list[float]
    error: str | None


def read_predictions(
    path: Path, questions: Mapping[str, str], fingerprint: str
) -> dict[str, Given]:
    """By id. `questions` has the text of each id in the split."""
    table = Table(path, _HEADINGS, ["prediction"], None)
    ids_of: dict[str, list[str]] = {}
    for id_, text in questions.items():
        ids_of.setdefault(tidied(text), []).append(id_)
    found: dict[str, Given] = {}
    for number, cells in table:
        row = dict.fromkeys(_HEADINGS, "") | dict(zip(table.roles, cells, strict=True))
        id_, text = tidied(row["id"]), tidied(row["question"])
        try:
            if row["fingerprint"] not in ("", fingerprint):
                raise ValueError("this is for another version of the benchmark")
            if not (id_ or text):
                raise ValueError("it needs an id or a question")
            if text not in ids_of if text else id_ not in questions:
                raise ValueError(f"{text or id_!r} is not in this benchmark and split")
            if text and id_ in questions and id_ not in ids_of[text]:
                raise ValueError(f"{id_} is another question in this benchmark")
            given = _given(row)
            # The same question gets the same answers, whichever of its gold answers is meant.
            for same in ids_of[text or tidied(questions[id_])]:
                if found.setdefault(same, given) != given:
                    raise ValueError("an earlier row gives other answers to the same question")
        except ValueError as error:
            raise table.error(number, error) from error
    if not found:
        raise HarnessError(f"{path} has no predictions.")
    return found


def _given(row: dict[str, str]) -> Given:
    answers = listed(row["prediction"])
    try:
        scores = list(map(float, listed(row["scores"]))) or [-float(n) for n in range(len(answers))]
    except ValueError as error:
        raise ValueError(f"the scores {row['scores']!r} are not numbers such as 0.5") from error
    if len(scores) != len(answers) or any(map(math.isnan, scores)):
        raise ValueError("each answer needs one score, which is a number")
    best_first = sorted(range(len(answers)), key=lambda i: -scores[i])
    answers, scores = [answers[i] for i in best_first], [scores[i] for i in best_first]
    return Given(answers, scores, tidied(row["error"]) or None)
