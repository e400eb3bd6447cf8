"""A graph as events at the times of its observations, which is what forecasting works on."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

import numpy as np

from tkg.errors import HarnessError
from tkg.graph.graph import Graph, Ints, Mask, distinct, in_time_order
from tkg.graph.times import FAR, Open, Precision, Time

MAX_EVENTS = 50_000_000

_UNITS = {Precision.YEAR: "Y", Precision.MONTH: "M", Precision.DAY: "D"}
_DATED_SHARE = 0.9  # of the facts must be dated at least as finely as the unit
_MEAN_LENGTH = 12  # in units; longer facts call for a coarser unit


def event_columns(triples: Ints, units: Ints, unit: Precision) -> Ints:
    """`Graph.columns`, unsorted. `units` counts days, months or years from 1970."""
    first, following = (
        ends.astype(f"datetime64[{_UNITS[unit]}]").astype("datetime64[D]").astype(np.int32)
        for ends in (units, units + 1)
    )
    kinds = np.full(len(units), unit, np.int32)
    return np.stack([first, following - 1, *triples, kinds, kinds], dtype=np.int32)


def planned_starts(graph: Graph) -> Mask:
    """The facts that have not begun yet. A table that lies mostly ahead keeps its own clock."""
    is_ahead = graph.start > Time(*date.today().timetuple()[:3]).first
    return is_ahead & (2 * is_ahead.sum() < len(graph))


class Events(NamedTuple):
    graph: Graph
    observed: Ints  # its facts, but for those that only a planned end vouches for
    notes: list[str]


def as_events(graph: Graph) -> Events:
    """Each fact at every observed time that it is known to cover.

    A time is observed when a fact starts at it. An end may be a plan, and times that only ends
    led to would hold nothing but repeats, which any forecaster gets right.
    """
    notes = []
    if (is_ahead := planned_starts(graph)).any():
        graph = replace(graph, columns=graph.columns[:, ~is_ahead])
        notes.append(f"{is_ahead.sum():,} facts were set aside, since they start after today.")
    has_start, has_end = graph.start_kind > 0, graph.end_kind > 0
    if not (has_start | has_end).any():
        raise HarnessError("No fact has a date, so there is nothing to forecast.")
    latest = graph.start[has_start].max() if has_start.any() else FAR
    dated = has_start | (has_end & (graph.latest_start <= latest))
    start = np.where(has_start, graph.start, graph.latest_start)[dated]
    end = np.where(graph.end_kind == Open.UNKNOWN.value, graph.earliest_end, graph.end)[dated]
    end = np.minimum(end, start.max())
    kinds = graph.columns[5:, dated]
    precision = np.where(kinds > 0, kinds, Precision.DAY).min(axis=0)
    unit = _unit_for(start, end, precision)
    kept = precision >= unit
    observed, first = np.unique(_units(start[kept], unit), return_inverse=True)
    lengths = observed.searchsorted(_units(end[kept], unit), "right") - first
    if lengths.sum() > MAX_EVENTS:
        raise HarnessError(f"The facts cover more than {MAX_EVENTS:,} events. Check their dates.")
    triples = graph.columns[2:5, dated][:, kept].repeat(lengths, axis=1)
    steps = np.arange(lengths.sum()) + (first - lengths.cumsum() + lengths).repeat(lengths)
    name = unit.name.lower()
    if (lengths > 1).any():
        notes.append(f"A lasting fact counts once in each {name} in which any fact starts.")
    if undated := len(graph) - int(kept.sum()):
        notes.append(f"{undated:,} facts were set aside, since their {name} is not known.")
    is_planned = has_end[dated][kept] & (_units(graph.end[dated][kept], unit) > observed[-1])
    is_assumed = is_planned.repeat(lengths) & (steps > first.repeat(lengths))
    if is_assumed.any():
        notes.append(
            f"{is_planned.sum():,} facts end after the last start. They count as history, and are "
            "scored only at their start."
        )
    columns, ids = in_time_order(event_columns(triples, observed[steps], unit))
    return Events(replace(graph, columns=columns), distinct(ids[~is_assumed]), notes)


def _unit_for(start: Ints, end: Ints, precision: Ints) -> Precision:
    # One start far in the future must not make every open fact a long one.
    end = np.clip(end, start, np.maximum(start, np.quantile(start, 0.99, method="lower")))
    for unit in (Precision.DAY, Precision.MONTH):
        kept = precision >= unit
        lengths = _units(end[kept], unit) - _units(start[kept], unit)
        if kept.mean() >= _DATED_SHARE and lengths.mean() < _MEAN_LENGTH:
            return unit
    return Precision.YEAR


def last_share_begins(events: Graph, *shares: float) -> list[Time]:
    """For each share, largest first, the time from which about that many of the events lie.

    Every part, the one before the first time too, gets at least one whole timestamp.
    """
    days, firsts = np.unique(events.start, return_index=True)
    if len(days) <= len(shares) + 1:
        raise HarnessError(
            f"Forecasting needs facts at {len(shares) + 2} or more different times, and there "
            f"are {len(days)}."
        )
    cuts = [1]  # the first timestamp has no past, so nothing can be learned from it alone
    for later, share in zip(reversed(range(len(shares))), shares, strict=True):
        nearest = int(np.abs(firsts - (1 - share) * len(events)).argmin())
        cuts.append(min(max(nearest, cuts[-1] + 1), len(days) - 1 - later))
    return [events.time_at(int(days[cut])) for cut in cuts[1:]]


def _units(days: Ints, unit: Precision) -> Ints:
    return days.astype("datetime64[D]").astype(f"datetime64[{_UNITS[unit]}]").astype(np.int64)
