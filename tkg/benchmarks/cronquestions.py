"""Reads CronQuestions (Saxena et al. 2021) in its official layout."""

import builtins
import pickle
from pathlib import Path
from typing import Any

from tkg.errors import HarnessError
from tkg.graph.graph import EVENT_RELATION, Fact, Graph, SetAside
from tkg.graph.read.files import read_text, tab_separated
from tkg.graph.read.questions import QuestionRow
from tkg.graph.times import Time

FACTS = "kg/full.txt"
LABELS = "kg/wd_id2entity_text.txt", "kg/wd_id2relation_text.txt"
QUESTIONS = {split: f"questions/{split}.pickle" for split in ("train", "valid", "test")}
FILES = (FACTS, *LABELS, *QUESTIONS.values())

_IS_EVENT = "P793", "Q1190554"  # significant event: occurrence


class _ContainersOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module in ("builtins", "__builtin__") and name in ("set", "frozenset", "list", "dict"):
            return getattr(builtins, name)
        raise pickle.UnpicklingError(f"it asks to run {module}.{name}")


def read_graph(folder: Path) -> tuple[Graph, SetAside]:
    entities, relations = (_labels(folder / name) for name in LABELS)
    facts, set_aside = [], 0
    for line, (subject, relation, object_, *years) in tab_separated(folder / FACTS, 5):
        try:
            start, end = map(Time.from_iso, years)
        except ValueError as error:
            raise HarnessError(f"{folder / FACTS}, line {line}: {error}.") from error
        if end < start:
            set_aside += 1
        elif (relation, object_) == _IS_EVENT:
            facts.append(Fact(subject, EVENT_RELATION, subject, start, end))
        else:
            facts.append(Fact(subject, relations.get(relation, relation), object_, start, end))
    graph = Graph.from_facts(facts, entities)
    return graph, SetAside(set_aside, len(facts) - len(graph))


def read_questions(folder: Path) -> list[QuestionRow]:
    rows, names = [], _labels(folder / LABELS[1])
    for split, name in QUESTIONS.items():
        try:
            with (folder / name).open("rb") as file:
                entries = _ContainersOnly(file).load()
            rows += [_row(f"{split}-{i}", entry, split, names) for i, entry in enumerate(entries)]
        except (pickle.UnpicklingError, EOFError, LookupError, TypeError, ValueError) as error:
            raise HarnessError(f"{folder / name} is no CronQuestions file: {error}.") from error
    return rows


def _labels(path: Path) -> dict[str, str]:
    pairs = (line.partition("\t") for line in read_text(path).split("\n"))
    return {key.strip(): " ".join(label.split()) for key, _, label in pairs if label.strip()}


def _row(id_: str, entry: dict[str, Any], split: str, names: dict[str, str]) -> QuestionRow:
    kind = entry["type"]
    slices = {
        "complexity": "simple" if kind.startswith("simple") else "complex",
        "type": kind,
        "answer": entry["answer_type"],
    }
    relations = sorted(names.get(key, key) for key in entry["relations"])
    return QuestionRow(
        id_,
        " ".join(entry["paraphrases"][0].split()),
        sorted(map(str, entry["answers"])),
        split,
        slices,
        entry["template"],
        (sorted(entry["entities"]), relations),
    )
