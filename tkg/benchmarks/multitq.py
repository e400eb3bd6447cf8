"""Reads MultiTQ (Chen et al. 2023) in its official layout."""

import csv
import io
import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from tkg.errors import HarnessError
from tkg.graph.graph import Fact, Graph, SetAside
from tkg.graph.read.files import read_text
from tkg.graph.read.questions import QuestionRow
from tkg.graph.times import Time

FACTS = "kg/full.txt"
QUESTIONS = {
    "train": "questions/train.json",
    "valid": "questions/dev.json",
    "test": "questions/test.json",
}
FILES = (FACTS, *QUESTIONS.values())

# The official breakdowns, by the field that holds each.
_SLICES = {"qlabel": "complexity", "qtype": "type", "answer_type": "answer", "time_level": "level"}
# What the official preprocessing takes for a date: four digits, or a month, day and short year.
_DATE = re.compile(
    r"\b\d{4}\b|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* ?\d\d?,? ?\d{2,4}\b"
)


def read_graph(folder: Path) -> tuple[Graph, SetAside]:
    path = folder / FACTS
    name = cache(lambda cell: " ".join(cell.replace("_", " ").split()))
    time = cache(Time.from_iso)
    rows = csv.reader(io.StringIO(read_text(path)), delimiter="\t")
    try:
        facts = [
            Fact(name(subject), name(relation), name(object_), time(date), time(date))
            for subject, relation, object_, date in filter(None, rows)
        ]
    except (ValueError, csv.Error) as error:
        raise HarnessError(
            f"{path}, line {rows.line_num}: expected subject, relation, object and date ({error})."
        ) from error
    graph = Graph.from_facts(facts)
    return graph, SetAside(0, len(facts) - len(graph))


def read_questions(folder: Path) -> list[QuestionRow]:
    rows = []
    for split, name in QUESTIONS.items():
        try:
            rows += [_row(entry, split) for entry in json.loads(read_text(folder / name))]
        except (ValueError, KeyError, TypeError) as error:
            raise HarnessError(
                f"{folder / name} is not a MultiTQ question file: {error!r}"
            ) from error
    return rows


def _row(entry: dict[str, Any], split: str) -> QuestionRow:
    slices = {
        name: str(entry[field]).lower() for field, name in _SLICES.items() if entry.get(field)
    }
    if not _counts_by_level(entry):
        slices.pop("level", None)
    return QuestionRow(
        f"{split}-{entry['quid']}",
        " ".join(entry["question"].split()),
        [" ".join(str(answer).split()) for answer in entry["answers"]],
        split,
        slices,
    )


def _counts_by_level(entry: dict[str, Any]) -> bool:
    """Every question has a time level, but the official evaluation reports it only for these."""
    if entry.get("qtype") == "before_after":
        # Only preprocessed files list a question's dates.
        return bool(entry["time"] if "time" in entry else _DATE.search(entry["question"]))
    return entry.get("qtype") in ("equal", "equal_multi")
