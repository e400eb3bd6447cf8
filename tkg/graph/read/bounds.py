"""When each row's fact starts and ends."""

import re
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from tkg.graph.clock import DAY, clock_in
from tkg.graph.dates import parse_date
from tkg.graph.graph import Ints, Mask, bound_columns
from tkg.graph.read.coded import CodedRows
from tkg.graph.read.date_cells import Reading, clock_of_cell, is_blank, looks_like_date, read_dates
from tkg.graph.read.date_styles import DateStyle
from tkg.graph.read.fact_columns import DATES, HOUR, MINUTE, TIME_OF_DAY
from tkg.graph.read.options import Note, ReadOptions
from tkg.graph.times import Open, Time

_WIKIDATA_PRECISIONS = {"9": 1, "10": 2}  # a year, and a month; lower ones are coarser


class Bounds(NamedTuple):
    """As in `Graph`."""

    start: Ints
    end: Ints
    start_kind: Ints
    end_kind: Ints
    seconds: Ints | None  # of each start, from 1970; only if any has a time of day

    def columns(self, subject: Ints, relation: Ints, object_: Ints) -> Ints:
        return np.stack([*self[:2], subject, relation, object_, *self[2:4]], dtype=np.int32)


def bounds_of(
    rows: CodedRows, options: ReadOptions, note: Note, *, expects_steps: bool = False
) -> Bounds:
    if HOUR in rows.columns:
        parts = [part for part in (HOUR, MINUTE) if part in rows.columns]
        rows.derive(TIME_OF_DAY, _clock_of, *parts)
    roles = [role for role in DATES if role in rows.columns]
    for role in roles:
        if parts := [part for part in (f"{role}_month", f"{role}_day") if part in rows.columns]:
            rows.derive(role, _joined, role, *parts)
        if f"{role}_precision" in rows.columns:
            rows.derive(role, _at_precision, role, f"{role}_precision")
    if roles == ["end", "date"]:
        roles = _date_as_start(rows, note)
    readings, style = read_dates(rows.distinct(*roles), options, note, expects_steps=expects_steps)
    is_point = np.full(len(rows), "date" in roles)
    if len(roles) == 3:  # the date counts in rows that have no interval
        for edge in ("start", "end"):
            is_point &= rows.where(edge, lambda text: readings[text] is None)

    def converted(edge: str) -> Ints:
        found = np.zeros((2, len(rows)), np.int32)
        for role, chosen in (("date", is_point), (edge, ~is_point)):
            if chosen.any():
                _check(rows, role, chosen, readings)
                for part in (0, 1):
                    convert = partial(_number, readings, role, edge == "end", part)
                    np.copyto(found[part], rows.converted(role, convert), where=chosen)
        return found

    (start, start_kind), (end, end_kind) = converted("start"), converted("end")
    return Bounds(start, end, start_kind, end_kind, _seconds(rows, style, is_point, start))


def _clock_of(hour: str, minute: str = "") -> str:
    hour, minute = (re.sub(r"\.0+$", "", part) for part in (hour, minute))
    return f"{hour}:{minute.zfill(2)}" if hour.isdecimal() else hour


def _date_as_start(rows: CodedRows, note: Note) -> list[str]:
    """The roles of the dates, beside a column named like an end. A `stop` may be a place."""
    heading, cells = rows.tables[0].heading("end"), rows.distinct("end")
    if not any(looks_like_date(cell) and re.search(r"\d{4}", cell) for cell in cells):
        note(f"left out the column {heading!r}, which holds no dates.")
        return ["date"]
    note(f"took the date as the start, since there is the end {heading!r}.")
    rows.columns["start"] = rows.columns.pop("date")
    return ["start", "end"]


def _seconds(rows: CodedRows, style: DateStyle, is_point: Mask, days: Ints) -> Ints | None:
    found = None
    for role, chosen in (("date", is_point), ("start", ~is_point), (TIME_OF_DAY, is_point)):
        texts = rows.distinct(role) if role in rows.columns and chosen.any() else []
        read = clock_in if role == TIME_OF_DAY else partial(clock_of_cell, style=style)
        clocks = {text: read(text.strip('"')) for text in texts}
        # Midnights are plain dates, whatever their zones.
        if any(clock for clock, _ in clocks.values()):
            utc = {text: clock - ahead for text, (clock, ahead) in clocks.items()}
            found = np.where(
                chosen, rows.converted(role, utc.__getitem__), 0 if found is None else found
            )
    return None if found is None else days.astype(np.int64) * DAY + found


def _check(rows: CodedRows, role: str, chosen: Mask, readings: dict[str, Reading]) -> None:
    def fault(text: str) -> object:
        if readings[text] is Open.ONGOING and role != "end":
            return f"{text!r} is not a date"
        return readings[text] if isinstance(readings[text], ValueError) else None

    if (faulty := chosen & rows.where(role, fault)).any():
        raise rows.error(faulty, fault(rows.text(role, faulty)))


def _number(readings: dict[str, Reading], role: str, is_end: bool, part: int, text: str) -> int:
    blank = Open.ONGOING if role == "end" else Open.UNKNOWN
    bound = reading if isinstance(reading := readings[text], Time | Open) else blank
    return bound_columns(bound, is_end=is_end)[part]


def _joined(year: str, month: str, day: str = "") -> str:
    """One date from its columns. A part that is blank or 0 is not known."""
    year, month, day = (re.sub(r"\.0+$", "", part) for part in (year, month, day))
    month, day = ("" if is_blank(part) or not part.strip("0") else part for part in (month, day))
    if not month or not re.search(r"\d", year):
        return year
    with suppress(ValueError):
        month = month.removeprefix(f"{year}-")
        month = month if month.isdecimal() else str(parse_date(f"{month} 2000").month)
        if len(year) > 2:
            # The unknown day keeps 2009-10 from being taken for a season.
            return f"{Time.from_iso('-'.join(filter(None, (year, month, day))))}{'-##' * (not day)}"
    raise ValueError(
        f"the year {year!r}, month {month!r} and day {day!r} are not a date with a four-digit year"
    )


def _at_precision(cell: str, precision: str) -> str:
    """Wikidata's query service pads a year or a month to its first day."""
    precision = precision.removesuffix(".0")
    with suppress(ValueError):
        if precision in _WIKIDATA_PRECISIONS:
            return f"{parse_date(cell).cut(_WIKIDATA_PRECISIONS[precision])}-##"
        return "unknown" if cell and 0 <= int(precision) < 9 else cell
    return cell
