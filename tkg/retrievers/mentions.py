"""Where a question names entities and dates, and which relations it uses."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tkg.core.examples import Example, Links
from tkg.graph.dates import DateMention, find_dates
from tkg.graph.graph import Graph
from tkg.graph.names import NameMatch, longest_of
from tkg.graph.resolver import among_namesakes


class Mention(NamedTuple):
    begin: int
    stop: int
    entity: int


@dataclass(frozen=True)
class Linked:
    text: str
    mentions: list[Mention]  # in reading order
    links: Links

    @property
    def dates(self) -> list[DateMention]:
        """The dates outside names: "the 1966 FIFA World Cup" states none."""
        return [
            date
            for date in find_dates(self.text)
            if all(date.stop <= m.begin or m.stop <= date.begin for m in self.mentions)
        ]


def locate(graph: Graph, text: str, links: Links) -> Linked:
    """Find the names of entities that are known to be in the text."""
    matches = [m for m in graph.names.matches(text) if set(m.entities) & set(links.entities)]
    longest = longest_of(matches)
    mentions = [
        Mention(begin, stop, next(e for e in entities if e in links.entities))
        for begin, stop, entities in longest
    ]
    return Linked(text, mentions, links)


def annotate(graph: Graph, example: Example) -> Linked:
    """A training question's links: from its plan, or else inferred from its names and answers."""
    if links := example.links:
        return locate(graph, example.text, links)
    mentions = disambiguate(graph, graph.names.longest_matches(example.text))
    entities = tuple(dict.fromkeys(mention.entity for mention in mentions))
    facts = facts_around(graph, entities)
    named = np.isin(graph.subject[facts], entities), np.isin(graph.object[facts], entities)
    answers = [answer for answer in example.answers if isinstance(answer, int)]
    answering = np.isin(graph.subject[facts], answers) | np.isin(graph.object[facts], answers)
    joining = named[0] & named[1]

    def commonest(mask: np.ndarray) -> tuple[int, ...]:
        return (int(np.bincount(graph.relation[facts[mask]]).argmax()),) if mask.any() else ()

    if answers:
        return Linked(
            example.text, mentions, Links(entities, commonest(answering), commonest(joining))
        )
    return Linked(example.text, mentions, Links(entities, commonest(joining)))


def facts_around(graph: Graph, entities: tuple[int, ...]) -> np.ndarray:
    return np.unique(np.concatenate([np.empty(0, int), *map(graph.around, entities)]))


def disambiguate(graph: Graph, matches: list[NameMatch]) -> list[Mention]:
    def mention(match: NameMatch) -> Mention:
        others = [e for other in matches if other is not match for e in other.entities]
        return Mention(match.begin, match.stop, among_namesakes(graph, match.entities, others))

    return list(map(mention, matches))
