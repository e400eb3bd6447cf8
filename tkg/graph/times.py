"""Times at year, month or day precision, and the days that they cover."""

import re
from enum import Enum, IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

FAR = 2**30  # a day number beyond every date: the bound of an open or unknown end

_ISO = re.compile(r"(-?\d{1,4})(?:-(\d{1,2})(?:-(\d{1,2}))?)?", re.ASCII)


class Precision(IntEnum):
    YEAR = 1
    MONTH = 2
    DAY = 3


class Open(Enum):
    """An end without a date. The values share a column with `Precision`."""

    UNKNOWN = 0
    ONGOING = -1


class Time(NamedTuple):
    """A year, month or day of the proleptic Gregorian calendar; 0 marks an absent part."""

    year: int
    month: int = 0
    day: int = 0

    @classmethod
    def from_iso(cls, text: str) -> Time:
        """Read `YYYY`, `YYYY-MM` or `YYYY-MM-DD`."""
        match = _ISO.fullmatch(text)
        if match:
            parts = [int(part) for part in match.groups() if part is not None]
            time = cls(*parts)
            # An impossible month or day rolls over, and so fails the round trip.
            if time_at(time.first, len(parts)) == time and time.precision == len(parts):
                return time
        raise ValueError(f"{text!r} is not a date")

    @property
    def precision(self) -> Precision:
        return Precision.DAY if self.day else Precision.MONTH if self.month else Precision.YEAR

    @property
    def first(self) -> int:
        """The first day covered, counted from 1970-01-01."""
        return _days(self)[0]

    @property
    def last(self) -> int:
        return _days(self)[1]

    def cut(self, precision: int) -> Time:
        return Time(*self[:precision])

    def __str__(self) -> str:
        year = f"{self.year:04d}" if self.year >= 0 else f"{self.year:05d}"
        return "-".join([year, *(f"{part:02d}" for part in self[1 : self.precision])])


class Moment(Time):
    """A time of day. Its graph numbers its moments, and stores the nth as the nth day."""

    second: int  # counted from 1970

    @classmethod
    def numbered(cls, number: int, second: int) -> Moment:
        moment = cls(*time_at(number, Precision.DAY))
        moment.second = second
        return moment

    def __str__(self) -> str:
        return str(np.datetime64(self.second, "s"))


class Period(NamedTuple):
    """From one time to another, both included."""

    start: Time
    end: Time


Bound = Time | Open


@lru_cache(maxsize=1 << 17)
def _days(time: Time) -> tuple[int, int]:
    month = (time.year - 1970) * 12 + max(time.month, 1) - 1
    months = np.array([month, month + (1 if time.month else 12)], "datetime64[M]")
    first, following = months.astype("datetime64[D]").astype(int).tolist()
    return (first + time.day - 1,) * 2 if time.day else (first, following - 1)


@lru_cache(maxsize=1 << 17)
def time_at(day: int, precision: int) -> Time:
    """The year, month or day that holds a day number."""
    year, month, day_of_month = str(np.datetime64(day, "D")).rsplit("-", 2)
    return Time(int(year), int(month), int(day_of_month)).cut(precision)


def show_bound(bound: Bound) -> str:
    return str(bound) if isinstance(bound, Time) else bound.name.lower()
