"""Dates as people spell them, in a table cell or inside a sentence."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Literal, NamedTuple

from dateutil import parser

from tkg.graph.names import HAN
from tkg.graph.times import Time

DateOrder = Literal["dmy", "mdy"]

_NUMERIC = re.compile(r"(\d{1,2})[/.\- ]+(\d{1,2})[/.\- ]+(\d{4})\b")
_YEAR_AND_MONTH = re.compile(r"(\d{4})[/.](\d\d)")
_CLOCK = re.compile(
    r"(?:T|,? (?:at )?)\d\d?:\d\d[\d:.,]* ?(?:[AP]M)? ?"
    r"(?:Z|[A-Z]{3,4})? ?(?:[+-]\d\d(?::?\d\d)?)?(?:\[[\w/+-]+\])?$",
    re.IGNORECASE,
)
# With a sign or more digits, as Wikidata and JavaScript write it. Zeros stand for absent parts.
_SIGNED = re.compile(r"(?:\+|(-))?0{0,7}(\d{4})(?:-00-00|(-\d\d)(?:-00|(-\d\d)))Z?")
_ERA = re.compile(r"\b(?:(B)\.?C\.?(?:E\.?)?|A\.?D\.?|C\.?E\.?)(?!\w)", re.IGNORECASE)
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_FILLER = re.compile(r"\b(?:the year of|the year|of|in) ", re.IGNORECASE)
_IN_TEXT = re.compile(
    rf"(?:(?<![^\W{HAN}])|(?<=\bfrom)|(?<=\bto))"  # hurried typists drop a space
    rf"(?:\d{{4}}年\d\d?月(?:\d\d?日)?"
    rf"|\d{{4}}[-/]\d\d?(?:[-/]\d\d?)?|\d\d?[./-]\d\d?[./-]\d{{4}}"
    rf"|{_DAY} (?:of )?{_MONTH},? \d{{4}}|{_MONTH} {_DAY},? ?\d{{4}}"
    rf"|{_MONTH},? (?:{_FILLER.pattern})?\d{{4}}|\d{{3,4}})(?:(?![^\W{HAN}])|(?=to\b))",
    re.IGNORECASE,
)


class AmbiguousDateError(ValueError):
    """Day and month could be either way round."""


class DateMention(NamedTuple):
    begin: int
    stop: int
    time: Time


def order_shown_by(text: str) -> DateOrder | None:
    """The order of day and month that a date such as 25/04/2020 proves."""
    match = _NUMERIC.match(text)
    if not match:
        return None
    return "dmy" if int(match[1]) > 12 else "mdy" if int(match[2]) > 12 else None


@lru_cache(maxsize=1 << 14)
def parse_date(text: str, order: DateOrder | None = None) -> Time:
    """Read a date at the precision in which it is written."""
    text = re.sub(r"(?<=\d)[年月日]", "-", text.strip()).removesuffix("-").replace("−", "-")
    if era := _ERA.search(spaced := re.sub(r"(?<=\d)(?=[ABC]\D*$)", " ", text)):
        with suppress(ValueError):
            return _in_era(_ERA.sub("", spaced).strip(), order, is_bc=bool(era[1]))
        raise ValueError(f"{text!r} is not a date")
    text = _CLOCK.sub("", text)
    if match := _SIGNED.fullmatch(text):
        return Time.from_iso("".join(match.groups("")))
    # A forgiving parser would drop the sign, or the second date.
    years = re.findall(r"(?<!\d)(?<!:\d\d [+-])(?<!:\d\d[+-])\d{4}(?!\d)", text)
    if len(years) > 1 or re.search(r"^-.*[^\d.,-]|-\d\d/\d", text):
        raise ValueError(f"{text!r} is not a date")
    if match := _YEAR_AND_MONTH.fullmatch(text):
        return Time.from_iso(f"{match[1]}-{match[2]}")
    # Spreadsheets and data frames write the year 2009 as 2009.0 in a column with blanks.
    plain = re.sub(r"^(\d{1,4})[.,]0+$", r"\1", text)
    if re.fullmatch(r"-?\d{3,4}(-\d+){0,2}|-?\d{1,2}", plain):
        return Time.from_iso(plain)
    if match := _NUMERIC.match(text):
        first, second, year = match.groups()
        order = order or order_shown_by(text)
        if order is None and int(first) != int(second):
            raise AmbiguousDateError(f"{text!r} could be day/month or month/day")
        day, month = (first, second) if order == "dmy" else (second, first)
        with suppress(ValueError):
            return Time.from_iso(f"{year}-{month}-{day}")
    elif year_digits := re.search(r"\d{4}", text):
        with suppress(ValueError, OverflowError):
            # A part that the text leaves out shows up as a difference between two defaults.
            one, other = (
                parser.parse(text, default=datetime(2000, n, n), ignoretz=True) for n in (1, 3)
            )
            has_month, has_day = one.month == other.month, one.day == other.day
            if one.year == int(year_digits[0]) and has_month:
                return Time(one.year, one.month, one.day if has_day else 0)
    else:
        raise ValueError(f"{text!r} is not a date with a four-digit year")
    raise ValueError(f"{text!r} is not a date")


def _in_era(text: str, order: DateOrder | None, *, is_bc: bool) -> Time:
    if match := re.fullmatch(r"(.*[ /.])(\d{1,4})", text):
        time = parse_date(f"{match[1]}2000", order)._replace(year=int(match[2]))
    else:
        time = Time.from_iso(_CLOCK.sub("", text))
    if time.year < 1:
        raise ValueError("eras count from 1")
    # ISO 8601 calls 1 BC the year 0.
    return Time.from_iso(str(time._replace(year=1 - time.year) if is_bc else time))


def find_dates(text: str) -> list[DateMention]:
    """The dates in a sentence. 03.04.2020 is day first; 03/04/2020 gives only its year."""
    found = []
    for match in _IN_TEXT.finditer(text):
        order: DateOrder | None = None if "/" in match[0] else "dmy"
        # "2009-10" may be a month or a season, and "2015-16" only a season: keep its first year.
        for spelling in (_FILLER.sub("", match[0]), max(re.findall(r"\d+", match[0]), key=len)):
            with suppress(ValueError):
                found.append(
                    DateMention(
                        *match.span(), parse_date(spelling, order_shown_by(spelling) or order)
                    )
                )
                break
    return found
