"""Finds the name in a question by its dates, for a tagger that has met only practice wordings.

People surround a name with descriptions, which such a tagger takes for more names. A stated range
that is exactly some fact's leaves few entities to look for.
"""

import numpy as np

from tkg.baselines.qa.planner.parser import Parse
from tkg.baselines.qa.planner.reading import Role, Span
from tkg.graph.periods import find_periods
from tkg.retrievers.entity_search import EntitySearch

_MIN_COVERED = 0.45  # of the name's weight
_RULED_OUT = -8.0


def pinned(search: EntitySearch, text: str, parse: Parse, exact: list[Span]) -> Parse:
    """The parse with that one name tagged, or unchanged."""
    graph, periods = search.graph, [mention.period for mention in find_periods(text, exact)]
    if len(periods) != 1 or periods[0].start == periods[0].end:
        return parse
    first, stop = graph.start.searchsorted([periods[0].start.first, periods[0].start.first + 1])
    facts = first + np.flatnonzero(graph.end[first:stop] == periods[0].end.last)
    entities = np.unique([graph.subject[facts], graph.object[facts]])
    weight, covered, begin, stop = search.best_covered(text, entities)
    # Part of a longer name, or beside a weightier one, it is there by chance.
    rivals = [span for span in exact if span.begin < begin or stop < span.stop]
    if covered < _MIN_COVERED or any(
        (span.begin < stop and begin < span.stop) or search.weight(text[slice(*span)]) > weight
        for span in rivals
        if not text[slice(*span)].islower() or text.islower()
    ):
        return parse
    roles = np.full_like(parse.roles, _RULED_OUT)
    for row, (first, last) in zip(roles, parse.spans, strict=True):
        row[Role.PIVOT if begin <= first < min(last, stop) else Role.NONE] = 0
    return parse._replace(roles=roles)
