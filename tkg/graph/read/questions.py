"""Reads a user's questions, from JSON Lines or a table."""

import ast
import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from tkg.errors import HarnessError
from tkg.graph.read.cells import SUFFIXES, json_rows, rows_of
from tkg.graph.read.table import DEFAULTS, ReadOptions, Table, tidied

MAX_QUESTION_LENGTH = 1_000  # characters

HEADINGS = {
    "question": ("question", "questions query", "text"),
    "answers": ("answers", "gold goldanswers goldanswer"),
    "answer": ("answer",),
    "split": ("split",),
}

_SPLITS = {"train": "train", "training": "train", "test": "test"} | dict.fromkeys(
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


def read_questions(
    path: Path, options: ReadOptions = DEFAULTS, *, labelled: bool = True
) -> list[QuestionRow]:
    """Read a `question`, its `answers`, and optionally a `split`, from each row.

    Unless `labelled`, test questions need no answers. A file of no known kind is JSON Lines.
    """
    read = rows_of if path.suffix.lower() in SUFFIXES else lambda *_: json_rows(path)
    table, rows = Table(path, HEADINGS, ["question"], options, read), []
    for number, cells in table:
        try:
            rows.append(_row(number, dict(zip(table.roles, cells, strict=True)), labelled))
        except ValueError as error:
            raise table.error(number, error) from error
    if not rows:
        raise HarnessError(f"{path} has no questions.")
    return rows


def checked_question(question: str) -> str:
    """A typed question, tidied."""
    if not question.strip():
        raise HarnessError("The question is empty.")
    if len(question) > MAX_QUESTION_LENGTH:
        raise HarnessError(f"The question is longer than {MAX_QUESTION_LENGTH} characters.")
    return tidied(question)


def listed(cell: str) -> list[str]:
    """A list as JSON or a data frame writes it, or else the cell's one text."""
    for parse in (json.loads, ast.literal_eval) if cell.lstrip().startswith("[") else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ["" if item is None else tidied(str(item)) for item in parse(cell.strip())]
    return [tidied(cell)] if cell.strip() else []


def _row(line: int, cells: dict[str, str], labelled: bool) -> QuestionRow:
    if not (text := tidied(cells["question"])):
        raise ValueError('"question" is missing or empty')
    if len(text) > MAX_QUESTION_LENGTH:
        raise ValueError(f"the question is longer than {MAX_QUESTION_LENGTH} characters")
    split = tidied(cells.get("split", "")).lower() or "test"
    if split not in _SPLITS:
        raise ValueError(f"the split {split!r} is not train, valid or test")
    if not labelled and split == "test":
        return QuestionRow(f"line {line}", text, [], split)
    answers = listed(cells.get("answers") or cells.get("answer", ""))
    if not answers or not all(answers):
        raise ValueError('"answers" must list at least one name or date')
    return QuestionRow(f"line {line}", text, answers, _SPLITS[split])
