"""The item or the date in a snak, which is Wikibase's word for a value with its property."""

import re
from datetime import date
from typing import Any

from tkg.graph.times import Bound, Open, Precision, Time, time_at

Snak = dict[str, Any]

_YEAR_PRECISION = 9  # Wikibase's; 10 is a month, 11 a day, and 8 a decade
_JULIAN = "Q1985786"
_TIME = re.compile(r"([+-]\d+)-(\d\d)-(\d\d)T")


def today() -> Time:
    return Time(*date.today().timetuple()[:3])


def item_of(snak: Snak) -> str:
    """Empty where the value is no item."""
    value = _value(snak)
    if value.get("entity-type") != "item":
        return ""
    return value.get("id") or f"Q{value['numeric-id']}"


def latest_year(snak: Snak) -> int | None:
    """No earlier than the date, even if that is only a decade or a century."""
    value = _value(snak)
    match = _TIME.match(value.get("time", ""))
    return int(match[1]) + 10 ** max(0, _YEAR_PRECISION - value["precision"]) if match else None


def bound_of(snak: Snak) -> Bound:
    value = _value(snak)
    match = _TIME.match(value.get("time", ""))
    if not match or value["precision"] < _YEAR_PRECISION:
        return Open.UNKNOWN
    year, month, day = map(int, match.groups())
    if not 0 < abs(year) < 9999:
        return Open.UNKNOWN
    # Wikibase has no year 0, and calls 1 BCE −1. ISO 8601 calls it 0.
    time = Time(year + (year < 0), month, day if month else 0)
    time = time.cut(value["precision"] - _YEAR_PRECISION + 1)
    is_julian = time.day and value["calendarmodel"].endswith(_JULIAN)
    # Every fourth Julian year is a leap year, as it is for some years after 2000.
    probe = time._replace(year=2000 + time.year % 4) if is_julian else time
    if time_at(probe.first, probe.precision) != probe:  # 30 February is allowed
        return time.cut(Precision.MONTH)
    if is_julian:
        years = time.year - (time.month < 3)  # a leap day counts from March on
        first = Time(time.year, time.month, 1).first + years // 100 - years // 400 - 2
        return time_at(first + time.day - 1, Precision.DAY)
    return time


def _value(snak: Snak) -> dict[str, Any]:
    value = snak.get("datavalue", {}).get("value")
    return value if isinstance(value, dict) else {}
