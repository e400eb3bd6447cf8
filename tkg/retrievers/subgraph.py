"""The chronological subgraph of a question and its central fact (Liu et al. 2024, section 4.1)."""

from dataclasses import dataclass

import numpy as np

from tkg.graph.graph import Graph, Ints, among
from tkg.retrievers.mentions import Linked, facts_around

_MAX_BRIDGES = 4


@dataclass(frozen=True)
class Subgraph:
    by_relevance: Ints  # fact ids, most relevant first
    central: int | None
    focus: tuple[int, int] | None  # the days that the question is about
    bridges: tuple[int, ...]  # entities that the question describes but does not name
    size: int  # before the least relevant facts were dropped

    def timeline(self, most: int | None = None) -> list[int]:
        """The facts, or the most relevant of them, in time order."""
        return sorted(self.by_relevance[:most].tolist())


def extract(graph: Graph, question: Linked, max_facts: int) -> Subgraph:
    links = question.links
    dates = [(date.time.first, date.time.last) for date in question.dates]
    hop_facts, bridges = _expand(graph, question, dates)
    entities = (*links.entities, *bridges)
    facts = facts_around(graph, entities)
    if not len(facts):
        return Subgraph(facts, None, None, (), 0)

    relation = graph.relation[facts]
    start, end = graph.latest_start[facts].astype(int), graph.earliest_end[facts].astype(int)
    is_hop, asked = among(facts, hop_facts), among(relation, links.asked)
    focus = (min(dates)[0], max(dates)[1]) if dates and not bridges else None
    # The central fact overlaps most with the entity and relation set; of equals, the earliest.
    overlap = (
        among(graph.subject[facts], entities) * 1.0
        + among(graph.object[facts], entities)
        + 0.9 * among(relation, links.stated or links.asked)
        - 2 * is_hop
    )
    if focus:
        overlap += 0.5 * ((start <= focus[1]) & (end >= focus[0]))
    central = int(overlap.argmax())
    first, last = focus or (int(start[central]), int(end[central]))
    gap = np.maximum(0, np.maximum(start - last, first - end))
    order = np.lexsort((gap, ~asked, ~is_hop, facts != facts[central]))
    kept = facts[order[:max_facts]]
    return Subgraph(kept, facts.item(central), (first, last), bridges, len(facts))


def _expand(
    graph: Graph, question: Linked, dates: list[tuple[int, int]]
) -> tuple[list[int], tuple[int, ...]]:
    """One step out, along facts that have a bridging relation and hold at a stated date."""
    links = question.links
    if not (links.bridging and dates and question.mentions):
        return [], ()
    reached: dict[int, int] = {}
    for date, (first, last) in zip(question.dates, dates, strict=True):
        # A description's date stands next to its name.
        by_distance = sorted(
            question.mentions, key=lambda m: max(m.begin - date.stop, date.begin - m.stop)
        )
        for mention in by_distance:
            facts = graph.around(mention.entity)
            holds = (graph.latest_start[facts] <= last) & (graph.earliest_end[facts] >= first)
            found = facts[holds & among(graph.relation[facts], links.bridging)][:_MAX_BRIDGES]
            for fact in found.tolist():
                reached[fact] = graph.subject.item(fact) + graph.object.item(fact) - mention.entity
            if len(found):
                break
    return list(reached), tuple(
        e for e in dict.fromkeys(reached.values()) if e not in links.entities
    )
