"""The graph that questions are asked of: the source's facts, made consistent, plus world events."""

import csv
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tkg.benchmarks.downloads import DATA
from tkg.benchmarks.mul2q.phrases import phrase_book
from tkg.graph.graph import EVENT_RELATION, Fact, Graph
from tkg.graph.names import normalise
from tkg.graph.times import Time


class Event(NamedTuple):
    phrase: str  # as written inside a sentence
    start: Time
    end: Time


@cache
def world_events() -> dict[str, Event]:
    with (DATA / "world_events.csv").open(encoding="utf-8") as table:
        return {
            row["name"]: Event(
                row["phrase"], Time.from_iso(row["start"]), Time.from_iso(row["end"])
            )
            for row in csv.DictReader(table)
        }


def question_graph(source: Graph, *, rewrite_inverses: bool = True) -> Graph:
    labels = dict(zip(source.keys, source.labels, strict=True))
    return Graph.from_facts(
        [*_consistent_facts(source, rewrite_inverses), *_event_facts(source)], labels
    )


def _consistent_facts(source: Graph, rewrite_inverses: bool) -> Iterator[Fact]:
    """Facts stated the one way that the phrase book asks them, or both ways where symmetric."""
    book = phrase_book()
    names = {normalise(name): name for name in source.relations}
    inverse = {names[a]: names.get(b, b) for a, b in book.inverses.items() if a in names}
    inverse = inverse if rewrite_inverses else {}
    symmetric = {name for name in source.relations if book.phrases(name).symmetric}
    for i in range(len(source)):
        fact = source.fact(i, by_key=True)
        if fact.relation not in inverse:
            yield fact
        if fact.relation in inverse or fact.relation in symmetric:
            relation = inverse.get(fact.relation, fact.relation)
            yield Fact(fact.object, relation, fact.subject, fact.start, fact.end)


def _event_facts(source: Graph) -> Iterator[Fact]:
    for name, event in world_events().items():
        same = source.names.named(name)
        key = source.keys[same[0]] if same else name
        # An event dated more finely than the facts would claim overlaps that nobody can check.
        start, end = event.start.cut(source.precision), event.end.cut(source.precision)
        yield Fact(key, EVENT_RELATION, key, start, end)
