"""Events in their order within a day. Each distinct moment becomes one timestamp."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tkg.graph.clock import DAY, clock_in
from tkg.graph.dates import DateOrder, parse_date
from tkg.graph.events import event_columns
from tkg.graph.graph import Graph, Ints, distinct, in_time_order
from tkg.graph.times import Moment, Precision, Time

_UNITS = {"second": 1, "minute": 60, "quarter of an hour": 900, "hour": 3_600, "six hours": 21_600}
# Every timestamp costs a forecaster a pass over the past.
_MAX_TIMESTAMPS, _MAX_PASSES = 20_000, 4 * 10**9  # the latter in timestamps × events


class Moments(NamedTuple):
    graph: Graph
    facts: Ints  # of each row
    notes: list[str]


def in_moments(graph: Graph, facts: Ints, seconds: Ints) -> Moments:
    """For a table's rows, each with its fact and the second at which it starts, from 1970.

    Where whole days must do, or lose nothing, the graph stays as it is.
    """
    if len(distinct(seconds)) == len(distinct(graph.start)):
        return Moments(graph, facts, [])
    # A night shift ends on the next day.
    is_brief = (graph.start_kind == Precision.DAY) & (graph.end <= graph.start.astype(int) + 1)
    why = "some facts last longer, or lack a day"
    for name, unit in _UNITS.items() if is_brief.all() else ():
        moments, numbers = np.unique(seconds // unit * unit, return_inverse=True)
        if len(moments) <= min(_MAX_TIMESTAMPS, _MAX_PASSES // len(numbers)):
            triples = graph.columns[2:5, facts]
            columns, ids = in_time_order(event_columns(triples, numbers, Precision.DAY))
            cut = "" if unit == 1 else ", since a finer unit would give too many timestamps"
            note = f"Events keep their order within a day, to the {name}{cut}."
            return Moments(replace(graph, columns=columns, moments=moments), ids, [note])
        why = "they would give too many timestamps"
    return Moments(graph, facts, [f"Times of day are left out, since {why}."])


def time_in(graph: Graph, text: str, order: DateOrder | None = None) -> Time:
    """The moment, day, month or year, whichever the graph counts in, at which a date begins."""
    day = parse_date(text, order).first
    if graph.moments is None:
        return graph.time_at(day)
    clock, ahead = clock_in(text)
    second = day * DAY + clock - ahead
    # Moments may have been rounded down, and the one that holds this second must stay hidden.
    unit = max(size for size in _UNITS.values() if not (graph.moments % size).any())
    return Moment.numbered(int(graph.moments.searchsorted(second // unit * unit)), second)
