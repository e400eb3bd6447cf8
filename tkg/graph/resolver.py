"""What a name or an answer's text stands for in a graph. Every system and the scorer use this.

It has the one rule for namesakes and the one for "entity or date". Neither sees a gold answer.
Grading uses only `called` and `readings`, which forgive nothing but case, accents and punctuation.
"""

import re
from collections.abc import Collection, Sequence

import numpy as np
from rapidfuzz import fuzz, process

from tkg.errors import HarnessError
from tkg.graph import values
from tkg.graph.answer_types import Expected
from tkg.graph.dates import AmbiguousDateError, DateOrder, parse_date
from tkg.graph.graph import Graph, Ints
from tkg.graph.names import MAX_NAME_LENGTH, normalise
from tkg.graph.plans.plan import Answer
from tkg.graph.times import Time
from tkg.graph.values import Unit, Value

_CLEAR_LEAD = 4  # a partial name means the choice that has so many times the next one's facts
_TYPO = 82  # the least similarity, out of 100, of a misspelling
_SUGGESTIONS = 6
_UNITS: tuple[Unit, ...] = "year", "month", "day"  # by `Precision`


def called(graph: Graph, name: str) -> tuple[int, ...]:
    """The entity with that key, or else all those with that label."""
    return (graph.entity_ids[name],) if name in graph.entity_ids else graph.names.named(name)


def among_namesakes(graph: Graph, entities: Sequence[int], beside: Collection[int] = ()) -> int:
    """One that has a fact with an entity that is named `beside` it, else the best known."""

    def standing(entity: int) -> tuple[bool, int]:
        facts = graph.around(entity)
        partners = graph.subject[facts] + graph.object[facts] - entity
        return bool(np.isin(partners, list(beside)).any()), len(facts)

    return max(entities, key=standing) if len(entities) > 1 else entities[0]


def named_in(graph: Graph, text: str) -> set[int]:
    return {entity for match in graph.names.longest_matches(text) for entity in match.entities}


def readings(
    graph: Graph, text: str, expected: Expected, order: DateOrder | None = None
) -> tuple[Answer, ...]:
    """What a whole text can mean. An entity may be called "1984" or "Yes", so the question decides.

    Several readings are namesakes, or a name and a date where the question leaves that open.
    """
    value, entities = _value(graph, text, expected), called(graph, text)
    if value and expected.type in ("count", "duration", "boolean"):
        return (value,)
    if entities and expected.type == "entity":
        return entities
    times = _times(text, order, is_name=bool(entities))
    if times and expected.type == "time":
        return times
    if re.fullmatch(r"\d{1,3}(\.0+)?", text):  # no year, unless a time is asked for
        times = ()
    return (*entities, *times) or ((value,) if value else ())


def reading(
    graph: Graph, text: str, expected: Expected, beside: Collection[int] = ()
) -> Answer | None:
    """The one answer that a system means by a whole text."""
    try:
        found = readings(graph, text, expected)
    except AmbiguousDateError:
        return None
    entities = [answer for answer in found if isinstance(answer, int)]
    return among_namesakes(graph, entities, beside) if entities else next(iter(found), None)


def unit_of_lengths(graph: Graph, expected: Expected) -> Unit | None:
    """What a bare number counts, where a length is asked for: by default the facts' own unit."""
    return (expected.unit or _UNITS[graph.precision - 1]) if expected.type == "duration" else None


def _value(graph: Graph, text: str, expected: Expected) -> Value | None:
    verdict = values.boolean(text, is_asked=expected.type == "boolean")
    return verdict or values.amount(text, unit_of_lengths(graph, expected))


def _times(text: str, order: DateOrder | None, *, is_name: bool) -> tuple[Time, ...]:
    if re.search(r"\d{4}\s*[|;,]", text):  # a list, which a forgiving parser takes for one date
        return ()
    try:
        return (parse_date(text, order),)
    except ValueError as error:
        if isinstance(error, AmbiguousDateError) and not is_name:
            raise
        return ()


def misspelt(name: str, names: Sequence[str], least: int = _TYPO) -> list[int]:
    """The positions of the normalised names that are spelled most like it, best first."""
    near = process.extract(normalise(name), names, scorer=fuzz.ratio, score_cutoff=least)
    return [i for _, similarity, i in near if similarity > near[0][1] - 3]


def closest_entity(graph: Graph, typed: str) -> int:
    """The one that a person means by a name that they type apart from any sentence."""
    if typed in graph.entity_ids:
        return graph.entity_ids[typed]
    return among_namesakes(graph, _closest("entity", typed, graph.labels, graph.degree))


def closest_relation(graph: Graph, typed: str) -> int:
    facts = np.bincount(graph.relation, minlength=len(graph.relations))
    return max(_closest("relation", typed, graph.relations, facts), key=facts.item)


def similar_names(typed: str, names: Sequence[str], facts: Ints) -> list[int]:
    """Those that hold every word, with the most facts first; then those that look alike."""
    wanted, plain = normalise(typed), list(map(normalise, names))
    fitting = sorted(_holding(wanted, plain), key=lambda i: (plain[i] != wanted, -facts.item(i)))
    alike = process.extract(wanted, plain, score_cutoff=60, limit=_SUGGESTIONS)
    return list(dict.fromkeys([*fitting, *(i for *_, i in alike)]))[:_SUGGESTIONS]


def _closest(kind: str, typed: str, names: Sequence[str], facts: Ints) -> list[int]:
    """Namesakes. Forgives case, accents, word order, missing words and typos, but never guesses."""
    if len(typed) > MAX_NAME_LENGTH:
        raise HarnessError(f"The {kind} is longer than {MAX_NAME_LENGTH} characters.")
    if exact := [i for i, name in enumerate(names) if name == typed]:
        return exact
    wanted, plain = normalise(typed), list(map(normalise, names))
    if not wanted:
        raise HarnessError(f"The {kind} has no letters or digits.")
    words, fitting = set(wanted.split()), _holding(wanted, plain)
    if whole := [i for i in fitting if words.issuperset(plain[i].split())]:
        return [i for i in whole if plain[i] == wanted] or whole
    fitting = sorted(fitting or misspelt(wanted, plain), key=lambda i: -facts.item(i))
    rivals = [i for i in fitting if names[i] != names[fitting[0]]]
    if fitting and (not rivals or facts[fitting[0]] > _CLEAR_LEAD * facts[rivals[0]]):
        return [i for i in fitting if i not in rivals]
    problem = f"{typed!r} fits more than one {kind}" if fitting else f"There is no {kind} {typed!r}"
    choices = fitting or similar_names(typed, names, facts)
    listed = ", ".join(repr(names[i]) for i in choices[:_SUGGESTIONS])
    raise HarnessError(f"{problem}." + (f" Did you mean one of: {listed}?" if listed else ""))


def _holding(wanted: str, names: list[str]) -> list[int]:
    words = set(wanted.split())
    return [i for i, name in enumerate(names) if words and words.issubset(name.split())]
