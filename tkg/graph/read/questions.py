"""Reads a user's questions, from a table or plain text."""

import ast
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from tkg.errors import HarnessError
from tkg.graph.read.cells import SUFFIXES, check_format, rows_of
from tkg.graph.read.files import format_of, lines_of
from tkg.graph.read.json_tables import json_rows
from tkg.graph.read.options import DEFAULTS, Note, ReadOptions, unsaid
from tkg.graph.read.rows import HeaderSearch, Rows
from tkg.graph.read.table import Found, Headings, Table, match_headings, tidied

MAX_QUESTION_LENGTH = 1_000  # characters

HEADINGS = {
    "question": ("question", "questions query", "text"),
    "answers": ("answers", "gold goldanswers goldanswer"),
    "answer": ("answer",),
    "split": ("split",),
}
# What `harness data export` adds, so that its questions are read back as they were.
_EXPORTED = {
    "id": ("id",),
    "answer_keys": ("answerkeys",),
    "answer_kinds": ("answerkinds",),
    "slices": ("slices",),
    "template": ("template",),
}

SPLITS = {"train": "train", "training": "train", "test": "test"} | dict.fromkeys(
    ("valid", "validation", "val", "dev"), "valid"
)
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")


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
    path: Path,
    options: ReadOptions = DEFAULTS,
    *,
    labelled: bool = True,
    split: str = "test",  # of rows that name none
    note: Note = unsaid,
) -> list[QuestionRow]:
    """Read a `question`, its `answers`, and optionally a `split`, from each row.

    Unless `labelled`, test questions need no answers, and plain text has one on each line.
    """
    table, rows = question_table(path, options, labelled=labelled), []
    table.note_columns(note)
    for number, cells in table:
        try:
            rows.append(_row(number, dict(zip(table.roles, cells, strict=True)), labelled, split))
        except ValueError as error:
            raise table.error(number, error) from error
    if not rows:
        raise HarnessError(f"{path} has no questions.")
    return rows


def question_table(path: Path, options: ReadOptions, *, labelled: bool = True) -> Table:
    read = partial(_question_rows, labelled=labelled)
    return Table(path, HEADINGS | _EXPORTED, ["question"], options, read, _match)


def checked_question(question: str) -> str:
    """A typed question, tidied."""
    if not question.strip():
        raise HarnessError("The question is empty.")
    if len(question) > MAX_QUESTION_LENGTH:
        raise HarnessError(f"The question is longer than {MAX_QUESTION_LENGTH} characters.")
    return tidied(question)


def listed(cell: str) -> list[str]:
    """A list as JSON or a data frame writes it, or else the cell's one text."""
    if re.fullmatch(r"""\s*(?:\[|c\()["'].*["'][\])]\s*""", cell, re.DOTALL):
        # NumPy prints no commas, and Python would join the texts. R writes c("a", "b").
        items = _QUOTED.findall(cell)
        if not _QUOTED.sub("", cell).strip().strip("c([])").strip(", \n"):
            cell = f"[{', '.join(items)}]"
    for parse in (json.loads, ast.literal_eval) if cell.lstrip().startswith("[") else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ["" if item is None else tidied(str(item)) for item in parse(cell.strip())]
    return [tidied(cell)] if cell.strip() else []


def _match(header: Sequence[str], headings: Headings, mapped: Mapping[str, str]) -> Found:
    found = match_headings(header, headings, mapped)
    is_exported = {"id", "answer_keys", "answer_kinds"} <= found.keys() and "answers" not in mapped
    return found if is_exported else match_headings(header, HEADINGS, mapped)


def _question_rows(path: Path, search: HeaderSearch, labelled: bool) -> Rows:
    if (suffix := format_of(path)) in SUFFIXES and suffix != ".txt":
        return rows_of(path, search)
    check_format(path)
    first = next(filter(str.strip, lines_of(path)), "")
    if re.match(r'\s*(?:\{\s*"|\[\s*[{"])', first) or (labelled and suffix != ".txt"):
        return json_rows(path, search)
    if labelled or next(rows_of(path, replace(search, depth=1)), None):
        return rows_of(path, search)
    return enumerate([line] for line in ["question", *lines_of(path)])


def _row(line: int, cells: dict[str, str], labelled: bool, usual_split: str) -> QuestionRow:
    if not (text := tidied(cells["question"])):
        raise ValueError('"question" is missing or empty')
    if len(text) > MAX_QUESTION_LENGTH:
        raise ValueError(f"the question is longer than {MAX_QUESTION_LENGTH} characters")
    split = tidied(cells.get("split", "")).lower()
    split = usual_split if split in ("", "na") else split  # R writes NA for a blank
    if split not in SPLITS:
        raise ValueError(f"the split {split!r} is not train, valid or test")
    if not labelled and split == "test":
        return QuestionRow(f"line {line}", text, [], split)
    answers = listed(cells.get("answer_keys") or cells.get("answers") or cells.get("answer", ""))
    if not answers or not all(answers):
        raise ValueError('"answers" must list at least one name or date')
    slices = dict(entry.partition("=")[::2] for entry in listed(cells.get("slices", "")))
    id_, template = cells.get("id") or f"line {line}", cells.get("template", "")
    return QuestionRow(id_, text, answers, SPLITS[split], slices, template)
