"""The cells of a column of dates: dates, numbers, and the ways to say that there is none."""

import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from math import floor

from tkg.graph.clock import DAY, clock_in
from tkg.graph.dates import AmbiguousDateError, parse_date
from tkg.graph.read.date_styles import COMPACT, NUMBER, SEASON, DateStyle, is_season, style_of
from tkg.graph.read.options import Note, ReadOptions
from tkg.graph.times import Bound, Open, Precision, Time, time_at

Reading = Bound | ValueError | None  # None stands for a blank

_BLANK = re.compile(
    r"|[-–—]|null|none|nil|na|n/a|nan|nat|<na>|\\n|0000-00-00(?: 00:00:00)?|0{8}|9{8}"
    # The limits of 32 and 64 bits, and of Java's dates.
    r"|2147483647|-?922337203685477\d{4}|[+-]9{9}-.*",
    re.IGNORECASE,
)
_ONGOING = re.compile(r"ongoing|present|now|current|\+?inf(?:inity)?|∞", re.IGNORECASE)
UNKNOWN_VALUE = re.compile(r"https?://\S+/\.well-known/genid/\w+|_:\w+|t\d{6,}")  # in SPARQL
_UNKNOWN = re.compile(
    rf"\?+|unknown|-inf(?:inity)?|-?\d*#+(?:-[\d#]{{2}})*|{UNKNOWN_VALUE.pattern}", re.IGNORECASE
)
# What databases and data frames write for no date: their first day, or their last.
_PLACEHOLDER = re.compile(
    r"(?:9\d{3}|2999|3000|4712|5999|8888)(?:-.*)?|2262-04-1[01]"
    r"|(?:0000|0001|1000|1601|1753|-4712|-4713|-9999)-01-01|1677-09-2[12]"
)
_PER_DAY = {"day": 1, "s": 86_400, "ms": 864 * 10**5, "us": 864 * 10**8, "ns": 864 * 10**11}
_EXCEL_DAYS, _FIRST_STEP = Time(1899, 12, 30).first, Time(2000, 1, 1).first
_ROUNDING = Decimal("0.5")  # a share of a day stands only roughly for its second
_FIRST_DAY, _LAST_DAY = Time(-9999).first, Time(9999).last


def read_dates(
    cells: Iterable[str], options: ReadOptions, note: Note, *, expects_steps: bool = False
) -> tuple[dict[str, Reading], DateStyle]:
    """What each of a file's distinct date cells says, and how they are written."""
    readings: dict[str, Reading] = {}
    dated = {}
    for cell in cells:
        text = cell.strip('"')  # as Neo4j Browser writes a text
        if _BLANK.fullmatch(text):
            readings[cell] = None
        elif _ONGOING.fullmatch(text) or _UNKNOWN.fullmatch(text):
            readings[cell] = Open.ONGOING if _ONGOING.fullmatch(text) else Open.UNKNOWN
        else:
            dated[cell] = text
    style = style_of(sorted(set(dated.values())), options, note, expects_steps=expects_steps)
    for cell, text in dated.items():
        try:
            readings[cell] = time_of_cell(text, style)
        except ValueError as error:
            readings[cell] = error
    readings |= dict.fromkeys(_placeholders(readings) if style.unit != "step" else ())
    if blanks := sorted(cell for cell, reading in readings.items() if cell and reading is None):
        shown = ", ".join(map(repr, blanks[:5]))
        note(f"took {shown} as no date: such an end is ongoing, and such a start unknown.")
    return readings, style


def time_of_cell(cell: str, style: DateStyle) -> Time:
    """Every date of a user's facts is converted here, without its time of day."""
    if NUMBER.fullmatch(cell) and not re.fullmatch(r"\d{4}\.(?:0[1-9]|1[012])|0\d{3}", cell):
        return _time_of_number(cell, style)
    if is_season(cell) and SEASON.sub(r"\3", cell) not in style.month_marks:
        raise ValueError(
            f"{cell!r} is ambiguous: it could be a month or a season. Give a season as a start "
            "and an end. For months, add --set time_unit=month"
        )
    try:
        return parse_date(re.sub(r"(?:-##)+$", "", cell), style.order)  # HyTE's unknown digits
    except AmbiguousDateError as error:
        raise ValueError(f"{error}. Add --set date_order=dmy or --set date_order=mdy") from error


def clock_of_cell(cell: str, style: DateStyle) -> tuple[int, int]:
    """What `time_of_cell` drops, as `clock_in` gives it."""
    if not NUMBER.fullmatch(cell):
        return clock_in(cell)
    if style.unit in _PER_DAY or style.unit == "excel":
        per_day = _PER_DAY.get(style.unit, 1)
        exact = Decimal(cell)
        return floor(exact * DAY / per_day + _ROUNDING * (per_day == 1)) % DAY, 0
    clock = cell[8:].ljust(6, "0") if COMPACT.fullmatch(cell) else ""
    return clock_in(":".join(re.findall("..", clock)))


def is_blank(cell: str) -> bool:
    return bool(_BLANK.fullmatch(cell))


def looks_like_date(cell: str) -> bool:
    if any(pattern.fullmatch(cell) for pattern in (_BLANK, _ONGOING, _UNKNOWN, NUMBER)):
        return True
    with suppress(ValueError):
        return bool(time_of_cell(cell, DateStyle(order="dmy", month_marks="/-")))
    with suppress(ValueError):
        return bool(parse_date(cell, "mdy"))
    return False


def _time_of_number(cell: str, style: DateStyle) -> Time:
    exact, unit = Decimal(cell), style.unit
    number = int(exact)
    # 2009 is a year even among Unix times: as one, it would lie in the first hours of 1970.
    if unit in _PER_DAY and (style.is_unit_given or not 0 < abs(number) <= 9999):
        day, rest = divmod(number, _PER_DAY[unit])
        if rest and 0 <= day < 25 and unit != "s" and not style.is_unit_given:
            raise ValueError(f"{cell!r} seems to be in another unit than the other Unix times")
        return _day(cell, day)
    if unit == "excel":
        return _day(cell, _EXCEL_DAYS + number)
    if exact != number:
        raise ValueError(f"{cell!r} is not a date")
    if unit == "step":
        return _day(cell, _FIRST_STEP + style.steps.index(number))
    if match := COMPACT.fullmatch(str(number)):
        return Time.from_iso("-".join(filter(None, match.groups())))
    if len(str(number)) == 8:
        with suppress(ValueError):
            return parse_date(str(number))
    if abs(number) > 9999:
        raise ValueError(
            f"{cell!r} is not a date. If it counts days as a spreadsheet does, add --set "
            "time_unit=excel; for days or seconds since 1970, time_unit=day or time_unit=s; "
            "for steps, time_unit=step"
        )
    if -1 <= number < 100 and unit != "year":
        raise ValueError(
            f"{cell!r} is ambiguous as a year. Write it with four digits, or add --set "
            "time_unit=year to take it as it is, or --set time_unit=step if it counts steps"
        )
    return Time(number)


def _day(cell: str, day: int) -> Time:
    if not _FIRST_DAY <= day <= _LAST_DAY:
        raise ValueError(f"{cell!r} would lie beyond the year 9999. Check --set time_unit")
    return time_at(day, Precision.DAY)


def _placeholders(readings: dict[str, Reading]) -> list[str]:
    """Such a date is real if the file has others within a century of it."""
    times = {reading for reading in readings.values() if isinstance(reading, Time)}
    suspects = {time for time in times if _PLACEHOLDER.fullmatch(str(time))}
    years = {time.year for time in times - suspects}
    lone = {t for t in suspects if t.year == 9999 or all(abs(t.year - y) > 100 for y in years)}
    # Wikidata's query service writes the year 1753 as 1753-01-01T00:00:00Z.
    return [
        cell
        for cell, time in (readings.items() if lone else ())
        if time in lone and not re.fullmatch(r"1\d{3}-01-01T00:00:00Z", cell)
    ]
