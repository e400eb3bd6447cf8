"""Finds the name in a question by its dates, for a tagger that has met only practice wordings.

People shorten a name, and surround it with descriptions that such a tagger takes for more names.
A stated range that is exactly some fact's leaves few entities to look for.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import log

import numpy as np

from tkg.baselines.qa.planner.parser import Parse
from tkg.baselines.qa.planner.reading import Cast, Referent, Role, Span
from tkg.graph.graph import Graph, Ints
from tkg.graph.periods import find_periods
from tkg.graph.times import Period
from tkg.retrievers.entity_search import Covered, EntitySearch, Match

_MIN_SHARE = 0.45  # of the name's weight
_MIN_SURPRISE = 3.0  # or the log-odds against meeting its rarest word by chance
_NEARLY = 0.8  # of the best name's evidence
_RULED_OUT = -8.0


def pinned(search: EntitySearch, text: str, parse: Parse, exact: list[Span]) -> Parse:
    """The parse with that one name tagged and cast, or unchanged."""
    for period in _ranges(text, exact):
        entities = _dated_exactly(search.graph, period)
        found = [
            name
            for name in search.covered(text, entities)
            if name.share >= _MIN_SHARE or name.rarest - log(len(entities)) >= _MIN_SURPRISE
        ]
        if found and not _is_by_chance(search, text, found[0], exact):
            return _with_names(parse, found, period)
    return parse


def _ranges(text: str, exact: list[Span]) -> Iterator[Period]:
    """Also two dates that no known word joins: "starting in 1990 and ending in 1995"."""
    periods = [mention.period for mention in find_periods(text, exact)]
    yield from (period for period in periods if period.start != period.end)
    for one, other in pairwise(periods):
        if one.start == one.end < other.start == other.end:
            yield Period(one.start, other.end)


def _dated_exactly(graph: Graph, period: Period) -> Ints:
    first, stop = graph.start.searchsorted([period.start.first, period.start.first + 1])
    facts = first + np.flatnonzero(graph.end[first:stop] == period.end.last)
    return np.unique([graph.subject[facts], graph.object[facts]])


def _is_by_chance(search: EntitySearch, text: str, name: Covered, exact: list[Span]) -> bool:
    """Whether it is part of a longer name, or only half there and beside a weightier one."""
    for begin, stop in exact:
        is_common_word = text[begin:stop].islower() and not text.islower()
        if is_common_word or name.begin <= begin < stop <= name.stop:
            continue
        if begin < name.stop and name.begin < stop:
            return True
        if name.share < _NEARLY and search.weight(text[begin:stop]) > name.weight:
            return True
    return False


def _with_names(parse: Parse, found: list[Covered], period: Period) -> Parse:
    best = found[0]
    span, roles = Span(best.begin, best.stop), np.full_like(parse.roles, _RULED_OUT)
    for row, (first, last) in zip(roles, parse.spans, strict=True):
        row[Role.PIVOT if span.begin <= first < min(last, span.stop) else Role.NONE] = 0
    casts = [
        Cast(Referent(span, Match(score, name.entity, 1.0, 1.0, 1.0), name.entity), period=period)
        for name in found
        if (score := name.evidence / best.evidence) >= _NEARLY
    ]
    return parse._replace(roles=roles, pinned=casts)
