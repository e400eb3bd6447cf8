"""What all of a file's dates show about how each one is meant."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from statistics import median_high
from typing import NamedTuple

from tkg.graph.dates import DateOrder, order_shown_by
from tkg.graph.read.options import Note, ReadOptions, TimeUnit

NUMBER = re.compile(r"-?\d{1,19}(?:\.\d+)?(?:[eE]\+?\d\d?)?", re.ASCII)
SEASON = re.compile(r"(\d\d(\d\d))([/-])(\d\d)", re.ASCII)
# 200903, 20090304 and 20090304120000.
COMPACT = re.compile(
    r"((?:1[5-9]|2[01]|99)\d\d)(0[1-9]|1[012])"
    r"(?:(0[1-9]|[12]\d|3[01])(?:(?:[01]\d|2[0-3])(?:[0-5]\d){0,2})?)?"
)

# Each unit is taken for times up to this size. Less than 10**8 may be a date such as 20090304.
_UNIX: dict[TimeUnit, float] = {"s": 3.3e10, "ms": 1e14, "us": 1e17, "ns": math.inf}
_FINE_DAYS: dict[TimeUnit, int] = {"ms": 864 * 10**5, "us": 864 * 10**8, "ns": 864 * 10**11}
_UNIX_NAMES = {"s": "seconds", "ms": "milliseconds", "us": "microseconds", "ns": "nanoseconds"}
STEPS_NOTE = "The files give no dates: each step of time is shown as a day from 2000-01-01."


class DateStyle(NamedTuple):
    order: DateOrder | None = None
    unit: TimeUnit | None = None
    is_unit_given: bool = False
    steps: range = range(0)  # where the unit is "step"
    month_marks: str = ""  # after which the 10 of 2009/10 is a month, and no second year


def style_of(
    cells: Sequence[str], options: ReadOptions, note: Note, *, expects_steps: bool
) -> DateStyle:
    """`cells` are distinct, and none is blank or a word such as "unknown"."""
    numbers = [int(Decimal(cell)) for cell in cells if NUMBER.fullmatch(cell)]
    unit = options.time_unit or _unit(cells, numbers, note, expects_steps)
    steps = range(0)
    if unit == "step" and numbers:
        first = min(numbers)
        steps = range(first, max(numbers) + 1, math.gcd(*(n - first for n in numbers)) or 1)
        note(STEPS_NOTE)
    marks = "".join(mark for mark in "/-" if unit == "month" or _has_months(cells, mark))
    order = options.date_order or _order(cells, note)
    return DateStyle(order, unit, options.time_unit is not None, steps, marks)


def is_season(cell: str) -> bool:
    """Whether it could be one, as 2009/10 could."""
    match = SEASON.fullmatch(cell)
    return match is not None and (int(match[2]) + 1) % 100 == int(match[4])


def _has_months(cells: Sequence[str], mark: str) -> bool:
    dated = [cell for cell in cells if cell[4:5] == mark and cell[:4].isdecimal()]
    # A lone 2009-10 is what ISO 8601 says it is.
    return not all(map(is_season, dated)) or (mark == "-" and len(dated) == 1)


def _order(cells: Sequence[str], note: Note) -> DateOrder | None:
    proofs = {order: cell for cell in cells if (order := order_shown_by(cell))}
    if len(proofs) != 1:
        return None
    [(order, proof)] = proofs.items()
    note(f"took dates as {'day/month' if order == 'dmy' else 'month/day'}/year, as in {proof!r}.")
    return order


def _unit(
    cells: Sequence[str], numbers: list[int], note: Note, expects_steps: bool
) -> TimeUnit | None:
    large = [abs(number) for number in numbers if abs(number) > 9999]
    if large and all(COMPACT.fullmatch(str(number)) for number in large):
        if min(large) < 10**6:
            note(f"took numbers such as {min(large)} as a year and a month.")
        return None
    # The last day of 9999 in seconds would pass for 1978 in milliseconds.
    if (size := median_high([n for n in large if not str(n).startswith("25340")] or [0])) >= 10**8:
        # Near 1970 the size misleads. No table counts in thousands of days, but many in days.
        whole_days = [unit for unit, day in _FINE_DAYS.items() if math.gcd(*large) % day == 0]
        by_size = next(unit for unit, limit in _UNIX.items() if size < limit)
        unit = max([by_size, *whole_days * (len(large) > 1)], key=list(_UNIX).index)
        note(f"took times as Unix times, in {_UNIX_NAMES[unit]}, and dated them in UTC.")
        return unit
    if any(re.match(r"[-−]\d{2}|.*B\.?C", cell) for cell in cells):
        return "year"  # among years BC, 14 is the year 14
    if len(numbers) < len(cells) or not numbers:
        return None
    if not expects_steps:
        return "step" if "0" in cells and not _are_years(set(numbers) - {0}) else None
    if _are_years(set(numbers)):
        note("took times as years.")
        return "year"
    return "step"


def _are_years(numbers: set[int]) -> bool:
    """Steps begin at 0 or 1, or are multiples of something, such as 24 hours."""
    if not (years := numbers - {9999}) or not 1000 <= max(years) <= 3000:
        return False
    return min(years) >= 1000 or (min(years) > 1 and math.gcd(*years) == 1 and max(years) >= 1500)
