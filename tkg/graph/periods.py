"""The periods that a question states: a date, a range, a decade, a century, or "now"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tkg.graph.dates import find_dates
from tkg.graph.times import Period, Time

NOW = Time(9999)  # only facts without an end reach it

_NOW = re.compile(
    r"\b(?:(?:right |as of )?now|currently|today|at present|at the moment|these days|nowadays"
    r"|presently|current)\b",
    re.IGNORECASE,
)
_ERA = re.compile(r"\b(?:(\d{3}0)'?s|(\d\d?)(?:st|nd|rd|th)[ -]century)\b", re.IGNORECASE)
_OPENS_RANGE = re.compile(r"\b(?:from|between|in|during|over) $", re.IGNORECASE)
_JOINS_RANGE = re.compile(
    r",?\s*(?:(?:up )?(?:to|until|till)|through|thru|and|[-–—&])\s*(?:the year )?", re.IGNORECASE
)


class PeriodMention(NamedTuple):
    begin: int
    stop: int
    period: Period
    is_phrase: bool = False  # the span includes its preposition, or needs none


def find_periods(text: str, names: Sequence[tuple[int, int]] = ()) -> list[PeriodMention]:
    """In reading order, leaving out those inside the given spans of names."""
    found: list[PeriodMention] = []
    for mention in _sorted_periods(text):
        if any(begin < mention.stop and mention.begin < stop for begin, stop in names):
            continue
        if found and _JOINS_RANGE.fullmatch(text, found[-1].stop, mention.begin):
            first = found.pop()
            opening = _OPENS_RANGE.search(text, 0, first.begin)
            ends = sorted([*first.period, *mention.period])
            period = Period(ends[0], max(ends, key=lambda time: time.last))
            begin = opening.start() if opening else first.begin
            mention = PeriodMention(begin, mention.stop, period, bool(opening))
        found.append(mention)
    return found


@lru_cache(maxsize=1 << 13)  # a question is asked about several times
def _sorted_periods(text: str) -> tuple[PeriodMention, ...]:
    return tuple(sorted(_single_periods(text)))


def _single_periods(text: str) -> Iterator[PeriodMention]:
    for begin, stop, time in find_dates(text):
        short_range = re.fullmatch(r"(\d\d)\d\d-(\d\d)", text[begin:stop])
        end = Time(int("".join(short_range.groups()))) if short_range and not time.month else time
        yield PeriodMention(begin, stop, Period(time, max(time, end)))
    for match in _ERA.finditer(text):
        first, years = (int(match[1]), 9) if match[1] else (int(match[2]) * 100 - 99, 99)
        yield PeriodMention(*match.span(), Period(Time(first), Time(first + years)))
    for match in _NOW.finditer(text):
        yield PeriodMention(*match.span(), Period(NOW, NOW), True)


def ambiguous_date(text: str) -> str | None:
    """A date such as 03/04/2020, if the text has one."""
    for match in re.finditer(r"\b(\d\d?)/(\d\d?)/\d{4}\b", text):
        first, second = map(int, match.groups())
        if first != second and max(first, second) <= 12:
            return match[0]
    return None
