"""The one name that a person means, when they type it apart from any sentence."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz, process

from tkg.errors import HarnessError
from tkg.graph.graph import Graph, Ints
from tkg.graph.names import MAX_NAME_LENGTH, normalise

_CLEAR_LEAD = 4  # a partial name means the choice that has so many times the next one's facts
_TYPO = 82  # the least similarity, out of 100, of a misspelling
_SUGGESTIONS = 6


def closest_entity(graph: Graph, typed: str) -> int:
    if typed in graph.entity_ids:
        return graph.entity_ids[typed]
    facts = np.bincount(graph.columns[[2, 4]].ravel(), minlength=len(graph.keys))
    return closest("entity", typed, graph.labels, facts)


def closest_relation(graph: Graph, typed: str) -> int:
    facts = np.bincount(graph.relation, minlength=len(graph.relations))
    return closest("relation", typed, graph.relations, facts)


def similar_names(typed: str, names: Sequence[str], facts: Ints) -> list[int]:
    """Those that hold every word, with the most facts first; then those that look alike."""
    wanted, plain = normalise(typed), list(map(normalise, names))
    fitting = sorted(_holding(wanted, plain), key=lambda i: (plain[i] != wanted, -facts.item(i)))
    alike = process.extract(wanted, plain, score_cutoff=60, limit=_SUGGESTIONS)
    return list(dict.fromkeys([*fitting, *(i for *_, i in alike)]))[:_SUGGESTIONS]


def closest(kind: str, typed: str, names: Sequence[str], facts: Ints) -> int:
    """Forgives case, accents, word order, missing words and typos, but never guesses."""
    if len(typed) > MAX_NAME_LENGTH:
        raise HarnessError(f"The {kind} is longer than {MAX_NAME_LENGTH} characters.")
    if exact := [i for i, name in enumerate(names) if name == typed]:
        return max(exact, key=facts.item)
    wanted, plain = normalise(typed), list(map(normalise, names))
    if not wanted:
        raise HarnessError(f"The {kind} has no letters or digits.")
    words, fitting = set(wanted.split()), _holding(wanted, plain)
    if whole := [i for i in fitting if words.issuperset(plain[i].split())]:
        return max(whole, key=lambda i: (plain[i] == wanted, facts.item(i)))
    if not fitting:
        near = process.extract(wanted, plain, scorer=fuzz.ratio, score_cutoff=_TYPO)
        fitting = [i for _, similarity, i in near if similarity > near[0][1] - 3]
    fitting.sort(key=lambda i: -facts.item(i))
    if len(fitting) == 1 or (fitting and facts[fitting[0]] > _CLEAR_LEAD * facts[fitting[1]]):
        return fitting[0]
    problem = f"{typed!r} fits more than one {kind}" if fitting else f"There is no {kind} {typed!r}"
    choices = fitting or similar_names(typed, names, facts)
    listed = ", ".join(repr(names[i]) for i in choices[:_SUGGESTIONS])
    raise HarnessError(f"{problem}." + (f" Did you mean one of: {listed}?" if listed else ""))


def _holding(wanted: str, names: list[str]) -> list[int]:
    words = set(wanted.split())
    return [i for i, name in enumerate(names) if words and words.issubset(name.split())]
