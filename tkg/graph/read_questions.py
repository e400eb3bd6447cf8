"""Reads a user's questions from JSON Lines."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tkg.errors import HarnessError
from tkg.graph.files import read_text

MAX_QUESTION_LENGTH = 1_000  # characters

_SPLITS = {"train": "train", "test": "test"} | dict.fromkeys(
    ("valid", "validation", "val", "dev"), "valid"
)


@dataclass(frozen=True)
class QuestionRow:
    id: str
    text: str
    answers: list[str]
    split: str
    slices: dict[str, str] = field(default_factory=dict)
    template: str = ""
    links: tuple[list[str], list[str]] | None = None  # entity keys, and relation names


def read_questions(path: Path, *, labelled: bool = True) -> list[QuestionRow]:
    """Read one object per line: a `question`, its `answers`, and optionally a `split`.

    Unless `labelled`, test questions need no answers.
    """
    rows = []
    # Not `splitlines`, which also breaks at characters that JSON allows inside a string.
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            # Numbers stay as they are written, so that 2009 is the year 2009.
            rows.append(_row(number, json.loads(line, parse_int=str, parse_float=str), labelled))
        except (json.JSONDecodeError, RecursionError) as error:
            raise HarnessError(
                f"{path}, line {number}: not valid JSON. Put one whole object on each line."
            ) from error
        except ValueError as error:
            raise HarnessError(f"{path}, line {number}: {error}.") from error
    if not rows:
        raise HarnessError(f"{path} has no questions.")
    return rows


def checked_question(question: str) -> str:
    """A typed question, with plain spaces and only characters that can be written out."""
    if not question.strip():
        raise HarnessError("The question is empty.")
    if len(question) > MAX_QUESTION_LENGTH:
        raise HarnessError(f"The question is longer than {MAX_QUESTION_LENGTH} characters.")
    return " ".join(question.encode(errors="replace").decode().split())


def _row(line: int, value: Any, labelled: bool) -> QuestionRow:
    if not isinstance(value, dict):
        raise ValueError('expected an object such as {"question": "...", "answers": ["..."]}')
    fields = {key.strip().lower(): part for key, part in value.items()}
    text = fields.get("question")
    if not isinstance(text, str) or not text.strip():
        raise ValueError('"question" is missing or empty')
    if len(text) > MAX_QUESTION_LENGTH:
        raise ValueError(f"the question is longer than {MAX_QUESTION_LENGTH} characters")
    split = str(fields.get("split") or "test").strip().lower()
    if split not in _SPLITS:
        raise ValueError(f"the split {split!r} is not train, valid or test")
    if not labelled and split == "test":
        return QuestionRow(f"line {line}", text, [], split)
    answers = fields.get("answers", fields.get("answer"))
    answers = answers if isinstance(answers, list) else [answers]
    if not answers or not all(isinstance(answer, str) and answer.strip() for answer in answers):
        raise ValueError('"answers" must list at least one name or date')
    answers = [" ".join(answer.split()) for answer in answers]
    return QuestionRow(f"line {line}", " ".join(text.split()), answers, _SPLITS[split])
