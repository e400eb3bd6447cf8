"""Reads entities and dates out of an LLM's reply. It sees the graph's names, never the gold."""

import re

from tkg.graph.dates import find_dates
from tkg.graph.graph import Graph
from tkg.graph.names import NameMatch
from tkg.graph.plans.plan import Answer

# Capitalised words that open a sentence or a title, and so are no part of a longer name.
_FUNCTION_WORDS = (
    "The|A|An|In|On|At|It|To|By|For|From|With|And|Or|But|When|While|After|Before|During|Answer"
    "|Yes|No|Both|Probably|Only|Mr|Mrs|Ms|Dr|Sir"
)
_WORD_BEFORE = re.compile(
    rf"(?<![\w'’])(?!(?:{_FUNCTION_WORDS})\b)(\w+)(?: \(| of (?:the )?|[ -])$"
)
_WORD_AFTER = re.compile(r"(?:[ -]| of (?:the )?)(\w)")


def read_answers(graph: Graph, question: str, reply: str, asks_time: bool | None) -> list[Answer]:
    """The answers in the order in which the reply gives them."""
    # What the question itself says is being repeated, unless it is the whole reply.
    if whole := graph.names.named(reply.strip().rstrip(".")):
        return [_best_known(graph, whole)]
    echoed = {e for match in graph.names.longest_matches(question) for e in match.entities}
    names = graph.names.longest_matches(reply)
    entities: list[Answer] = [
        _best_known(graph, match.entities)
        for match in names
        if echoed.isdisjoint(match.entities) and _is_whole_name(graph, reply, match)
    ]
    times: list[Answer] = [
        date.time
        for date in find_dates(reply)
        if all(date.stop <= match.begin or match.stop <= date.begin for match in names)
    ]
    stated = [date.time for date in find_dates(question)]
    times = [time for time in times if time not in stated] or times
    return list(dict.fromkeys((times or entities) if asks_time else (entities or times)))


def _best_known(graph: Graph, entities: tuple[int, ...]) -> int:
    return max(entities, key=lambda entity: graph.degree[entity])


def _is_whole_name(graph: Graph, reply: str, match: NameMatch) -> bool:
    """False inside a longer name that the graph lacks: "Citizen (North Korea)", "York Minster"."""
    written, label = reply[match.begin : match.stop], graph.labels[match.entities[0]]
    if written.islower() and not label.islower() and " " not in written:
        return False  # the word "help", and not the film
    before, after = _WORD_BEFORE.search(reply[: match.begin]), _WORD_AFTER.match(reply, match.stop)
    if written.endswith("."):  # as in "Arsenal F.C.", which may end a sentence too
        after = None
    return not (before and before[1][0].isupper()) and not (after and after[1].isupper())
