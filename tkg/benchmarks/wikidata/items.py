"""The dated statements and the labels in one entity of Wikibase's JSON."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from tkg.graph.times import Bound, Open, Precision, Time, show_bound, time_at

ANY_LANGUAGE = "mul"  # a label that holds wherever a language has none of its own

_START, _END, _POINT = "P580", "P582", "P585"
_YEAR_PRECISION = 9  # Wikibase's; 10 is a month, 11 a day, and 8 a decade
_JULIAN = "Q1985786"
_TIME = re.compile(r"([+-]\d+)-(\d\d)-(\d\d)T")


class Item(NamedTuple):
    id: str  # after any redirect
    labels: dict[str, str]
    facts: list[list[str]]  # property, object, start and end
    reversed_facts: int  # set aside

    @classmethod
    def of(cls, entity: dict[str, Any]) -> Item:
        # An empty map may be written as an empty list.
        labels = {code: label["value"] for code, label in (entity.get("labels") or {}).items()}
        facts, set_aside = [], 0
        for name, object_, start, end in _dated_statements(entity.get("claims") or {}):
            if isinstance(start, Time) and isinstance(end, Time) and end.last < start.first:
                set_aside += 1
            else:
                facts.append([name, object_, show_bound(start), show_bound(end)])
        return cls(entity["id"], labels, facts, set_aside)


class ItemSource(Protocol):
    def ids_of(self, titles: Sequence[str]) -> dict[str, str]:
        """The id of each English Wikipedia title that has one."""

    def items(self, ids: Sequence[str], facts: bool) -> Iterator[dict[str, Item | None]]:
        """In batches, by the id asked for; None where there is no such entity."""


def _dated_statements(claims: dict[str, Any]) -> Iterator[tuple[str, str, Bound, Bound]]:
    for name, statements in claims.items():
        for statement in statements:
            value = statement["mainsnak"].get("datavalue", {}).get("value")
            is_item = isinstance(value, dict) and value.get("entity-type") == "item"
            if is_item and statement["rank"] != "deprecated":
                object_ = value.get("id") or f"Q{value['numeric-id']}"
                for start, end in _intervals(statement):
                    if isinstance(start, Time) or isinstance(end, Time):
                        yield name, object_, start, end


def _intervals(statement: dict[str, Any]) -> list[tuple[Bound, Bound]]:
    qualifiers = statement.get("qualifiers") or {}
    starts, ends, points = (qualifiers.get(name, []) for name in (_START, _END, _POINT))
    if not starts and not ends:
        return [(time, time) for time in map(_bound, points)]
    if max(len(starts), len(ends)) > 1:
        return []  # nothing says which start goes with which end
    # The preferred rank marks what holds now. Otherwise a missing end is only not known.
    is_ongoing = ends[0]["snaktype"] == "novalue" if ends else statement["rank"] == "preferred"
    end = Open.ONGOING if is_ongoing else _bound(ends[0]) if ends else Open.UNKNOWN
    return [(_bound(starts[0]) if starts else Open.UNKNOWN, end)]


def _bound(snak: dict[str, Any]) -> Bound:
    value = snak.get("datavalue", {}).get("value", {})
    match = _TIME.match(value.get("time", ""))
    if not match or value["precision"] < _YEAR_PRECISION:
        return Open.UNKNOWN
    year, month, day = map(int, match.groups())
    if not 0 < abs(year) < 9999:
        return Open.UNKNOWN
    # Wikibase has no year 0, and calls 1 BCE −1. ISO 8601 calls it 0.
    time = Time(year + (year < 0), month, day if month else 0)
    time = time.cut(value["precision"] - _YEAR_PRECISION + 1)
    if time.day and value["calendarmodel"].endswith(_JULIAN):
        years = time.year - (time.month < 3)  # a leap day counts from March on
        first = Time(time.year, time.month, 1).first + years // 100 - years // 400 - 2
        return time_at(first + time.day - 1, Precision.DAY)
    is_real = time_at(time.first, time.precision) == time  # 30 February is allowed
    return time if is_real else time.cut(Precision.MONTH)
