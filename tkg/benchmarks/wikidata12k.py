"""Reads Wikidata12k (Dasgupta et al. 2018) in its published layout."""

import html
import re
from collections.abc import Mapping
from pathlib import Path

from tkg.errors import HarnessError
from tkg.graph.graph import Fact, Graph, SetAside
from tkg.graph.read.files import tab_separated
from tkg.graph.times import Bound, Open, Time

FILES = ("entity_labels.tsv", "relation_labels.tsv", "train.txt", "valid.txt", "test.txt")


def read_wikidata12k(files: Mapping[str, Path]) -> tuple[Graph, SetAside]:
    """The graph of all three splits."""
    entities = read_labels(files["entity_labels.tsv"])
    relations = read_labels(files["relation_labels.tsv"])
    facts, set_aside = [], 0
    for name in FILES[2:]:
        for line, (subject, relation, object_, *dates) in tab_separated(files[name], 5):
            try:
                start, end = map(_bound, dates)
                names = entities[subject][0], relations[relation][1], entities[object_][0]
            except (KeyError, ValueError) as error:
                problem = f"unknown id {error}" if isinstance(error, KeyError) else error
                raise HarnessError(f"{files[name]}, line {line}: {problem}.") from error
            if isinstance(start, Time) and isinstance(end, Time) and end.last < start.first:
                set_aside += 1
            else:
                facts.append(Fact(*names, start, end))
    graph = Graph.from_facts(facts, dict(entities.values()))
    return graph, SetAside(set_aside, len(facts) - len(graph))


def has_dates(facts: Path) -> bool:
    with facts.open("rb") as file:
        return bool(re.search(rb"[\d#]{4}-[\d#]{2}-[\d#]{2}", file.read(1_000)))


def read_labels(path: Path) -> dict[str, tuple[str, str]]:
    """Numeric id → (Wikidata id, label)."""
    return {
        number: (key, html.unescape(label.removesuffix(f" ({key})")))
        for _, (key, number, label) in tab_separated(path, 3)
    }


def read_names(path: Path) -> dict[str, str]:
    """Wikidata id → its label in another language."""
    return {key: html.unescape(label) for _, (key, label) in tab_separated(path, 2)}


def _bound(cell: str) -> Bound:
    known = cell.replace("-##", "")
    return Open.UNKNOWN if "#" in known else Time.from_iso(known)
