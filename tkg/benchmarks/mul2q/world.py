"""The graph that questions are asked of: the source's facts, made consistent, plus world events."""

import csv
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tkg.benchmarks.downloads import DATA
from tkg.benchmarks.mul2q.phrases import phrase_book
from tkg.graph.graph import EVENT_RELATION, Fact, Graph, Ints
from tkg.graph.names import normalise
from tkg.graph.times import Time


class Event(NamedTuple):
    phrase: str  # as written inside a sentence
    start: Time
    end: Time
    translations: dict[str, str]  # of the phrase, by language


@cache
def world_events() -> dict[str, Event]:
    with (DATA / "world_events.csv").open(encoding="utf-8") as table:
        return {
            row["name"]: Event(
                row["phrase"],
                Time.from_iso(row["start"]),
                Time.from_iso(row["end"]),
                {code: row[code] for code in ("fr", "zh")},
            )
            for row in csv.DictReader(table)
        }


def question_graph(source: Graph, *, rewrite_inverses: bool = True) -> Graph:
    """Facts are stated the one way that the phrase book asks them, or both ways where symmetric."""
    book, events = phrase_book(), Graph.from_facts(_event_facts(source))
    names = {normalise(name): name for name in source.relations}
    inverse = {names[a]: names.get(b, b) for a, b in book.inverses.items() if a in names}
    inverse = inverse if rewrite_inverses else {}
    is_rewritten = np.array([name in inverse for name in source.relations])[source.relation]
    is_symmetric = np.array([book.phrases(name).symmetric for name in source.relations])
    mirrored = source.columns[:, is_rewritten | is_symmetric[source.relation]]
    mirrored[[2, 4]] = mirrored[[4, 2]]
    parts = [
        (source.keys, source.relations, source.columns[:, ~is_rewritten]),
        (source.keys, [inverse.get(name, name) for name in source.relations], mirrored),
        (events.keys, events.relations, events.columns),
    ]
    keys = _renumber([(own, columns, [2, 4]) for own, _, columns in parts])
    relations = _renumber([(own, columns, [3]) for _, own, columns in parts])
    columns = np.concatenate([columns for *_, columns in parts], axis=1)
    labels = dict(zip(source.keys, source.labels, strict=True))
    return Graph.from_columns(keys, relations, columns, labels)


def _renumber(parts: list[tuple[Sequence[str], Ints, list[int]]]) -> list[str]:
    """The sorted names that some rows of each part use. Those rows become positions among them."""
    names = sorted({own[i] for own, columns, rows in parts for i in np.unique(columns[rows])})
    position = {name: i for i, name in enumerate(names)}
    for own, columns, rows in parts:
        columns[rows] = np.array([position.get(name, -1) for name in own])[columns[rows]]
    return names


def _event_facts(source: Graph) -> Iterator[Fact]:
    for name, event in world_events().items():
        same = source.names.named(name)
        key = source.keys[same[0]] if same else name
        # An event dated more finely than the facts would claim overlaps that nobody can check.
        start, end = event.start.cut(source.precision), event.end.cut(source.precision)
        yield Fact(key, EVENT_RELATION, key, start, end)
