"""Reads the answers out of an LLM's reply. It sees the graph's names, never the gold."""

import re
from collections.abc import Sequence

from tkg.graph.answer_types import Expected, expected_by
from tkg.graph.dates import DateMention, find_dates
from tkg.graph.graph import Graph
from tkg.graph.names import NameMatch
from tkg.graph.plans.plan import Answer
from tkg.graph.resolver import among_namesakes, called, named_in, reading, unit_of_lengths
from tkg.graph.values import Amount, Value, amounts_in, boolean

# Capitalised words that open a sentence or a title, and so are no part of a longer name.
_FUNCTION_WORDS = (
    "The|A|An|In|On|At|It|To|By|For|From|With|And|Or|But|When|While|After|Before|During|Answer"
    "|Yes|No|Both|Probably|Only|Mr|Mrs|Ms|Dr|Sir"
)
_WORD_BEFORE = re.compile(
    rf"(?<![\w'’])(?!(?:{_FUNCTION_WORDS})\b)(\w+)(?: \(| of (?:the )?|[ -])$"
)
_WORD_AFTER = re.compile(r"(?:[ -]| of (?:the )?)(\w)")
# As a word of its own: "No facts say so" is no verdict.
_VERDICT = re.compile(
    r"(?:^|\banswer(?: is)?)[\W_]*(yes|no|true|false)(?=\s*(?:[^\w\s]|$)|\s*\n)", re.IGNORECASE
)
_LIST_NUMBER = re.compile(r"(?m)^\d+[.)] +\w")

Span = NameMatch | DateMention | Amount


def read_answers(
    graph: Graph, question: str, reply: str, expected: Expected | None = None
) -> list[Answer]:
    """The answers in the order in which the reply gives them."""
    expected, echoed = expected or expected_by(question), named_in(graph, question)
    # What the question itself says is being repeated, unless it is the whole reply.
    text = reply.strip().rstrip(".")
    whole = reading(graph, text, expected, echoed)
    if whole is not None and (called(graph, text) or isinstance(whole, Value)):
        return [whole]
    names, dates = graph.names.longest_matches(reply), find_dates(reply)
    if value := _value_in(graph, question, reply, names, expected):
        return [value]
    if expected.type == "time":  # "in 1984" is then a year, though an entity has that name
        names = [name for name in names if not any(_covers(date, name) for date in dates)]
    entities: list[Answer] = [
        among_namesakes(graph, match.entities, echoed)
        for match in names
        if echoed.isdisjoint(match.entities) and _is_whole_name(graph, reply, match)
    ]
    times: list[Answer] = [date.time for date in dates if _is_apart(date, names)]
    stated = [date.time for date in find_dates(question)]
    times = [time for time in times if time not in stated] or times
    found = (times or entities) if expected.type == "time" else (entities or times)
    return list(dict.fromkeys(found))


def _value_in(
    graph: Graph, question: str, reply: str, names: list[NameMatch], expected: Expected
) -> Value | None:
    """The first count, length, or yes or no, where the question asks for one."""
    if expected.type in ("boolean", None):
        verdict = _VERDICT.search(reply)
        return boolean(verdict[1]) if verdict else None
    if expected.type not in ("count", "duration"):
        return None
    unit = unit_of_lengths(graph, expected)
    # A number that stands alone is a year only from 1000 on.
    dates = [date for date in find_dates(reply) if date.stop - date.begin > 3]
    found = [
        amount
        for amount in amounts_in(reply, unit)
        if _is_apart(amount, [name for name in names if not _covers(amount, name)])
        and not any(_covers(date, amount) for date in dates)
        and not _LIST_NUMBER.match(reply, amount.begin)
    ]
    stated = {amount.value for amount in amounts_in(question, unit)}
    # "Two terms, 8 years in all": a length that has its unit goes before a bare number.
    lengths = {a.begin for a in amounts_in(reply) if a.value.type == expected.type}
    found.sort(key=lambda amount: (amount.value in stated, amount.begin not in lengths))
    return found[0].value if found else None


def _covers(outer: Span, inner: Span) -> bool:
    return outer.begin <= inner.begin and inner.stop <= outer.stop


def _is_apart(span: Span, others: Sequence[Span]) -> bool:
    return all(span.stop <= other.begin or other.stop <= span.begin for other in others)


def _is_whole_name(graph: Graph, reply: str, match: NameMatch) -> bool:
    """False inside a longer name that the graph lacks: "Citizen (North Korea)", "York Minster"."""
    written, label = reply[match.begin : match.stop], graph.labels[match.entities[0]]
    if written.islower() and not label.islower() and " " not in written:
        return False  # the word "help", and not the film
    before, after = _WORD_BEFORE.search(reply[: match.begin]), _WORD_AFTER.match(reply, match.stop)
    if written.endswith("."):  # as in "Arsenal F.C.", which may end a sentence too
        after = None
    return not (before and before[1][0].isupper()) and not (after and after[1].isupper())
