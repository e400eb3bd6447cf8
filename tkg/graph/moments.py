"""Events in their order within a day. Each distinct moment becomes one timestamp."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tkg.graph.events import event_columns
from tkg.graph.graph import Graph, Ints, distinct, in_time_order
from tkg.graph.times import Precision

DAY = 86_400  # seconds

_UNITS = {"second": 1, "minute": 60, "quarter of an hour": 900, "hour": 3_600, "six hours": 21_600}
# Every timestamp costs a forecaster a pass over the past.
_MAX_TIMESTAMPS, _MAX_PASSES = 20_000, 4 * 10**9  # the latter in timestamps × events


class Occurrences(NamedTuple):
    """A table's rows, of which several on one day may be the same fact."""

    fact: Ints
    second: Ints  # at which it starts, counted from 1970


def as_moments(graph: Graph, rows: Occurrences) -> tuple[Graph | None, list[str]]:
    """The events, or None where whole days must do. Also gives notes."""
    days = len(distinct(rows.second // DAY))
    if len(distinct(rows.second)) == days:
        return None, []
    # A night shift ends on the next day.
    is_brief = (graph.start_kind == Precision.DAY) & (graph.end <= graph.start.astype(int) + 1)
    if not is_brief.all():
        return None, ["Times of day are left out, since some facts last longer or lack a day."]
    for name, seconds in _UNITS.items():
        moments, numbers = np.unique(rows.second // seconds * seconds, return_inverse=True)
        if len(moments) <= min(_MAX_TIMESTAMPS, _MAX_PASSES // len(numbers)):
            columns = event_columns(graph.columns[2:5, rows.fact], numbers, Precision.DAY)
            events = replace(graph, columns=in_time_order(columns)[0], moments=moments)
            why = "" if seconds == 1 else ", since a finer unit would give too many timestamps"
            return events, [f"Events keep their order within a day, to the {name}{why}."]
    return None, ["Times of day are left out, since they would give too many timestamps."]
