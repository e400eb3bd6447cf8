"""Reads MultiTQ (Chen et al. 2023) in its official layout."""

import csv
import io
import json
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
    return QuestionRow(
        f"{split}-{entry['quid']}",
        " ".join(entry["question"].split()),
        [" ".join(str(answer).split()) for answer in entry["answers"]],
        split,
        {name: str(entry[field]).lower() for field, name in _SLICES.items() if entry.get(field)},
    )
