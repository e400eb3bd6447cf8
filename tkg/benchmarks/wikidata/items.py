"""The dated statements and the labels in one entity of Wikibase's JSON."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple, Protocol

from tkg.benchmarks.wikidata import properties
from tkg.benchmarks.wikidata.values import Snak, bound_of, item_of, latest_year, today
from tkg.graph.times import Bound, Open, Time, show_bound

ANY_LANGUAGE = "mul"  # a label that holds wherever a language has none of its own
UNSTATED = ""  # the end of a statement that says nothing of one; `open_ends` settles it

_LONGEST_LIFE = 125  # years


class Statement(NamedTuple):
    relation: str
    object: str  # empty for "unknown value" and "no value"
    start: str
    end: str
    is_point: bool
    is_preferred: bool
    replaces: list[str]

    @property
    def is_fact(self) -> bool:
        return bool(self.object) and any(edge[-1:].isdigit() for edge in (self.start, self.end))


class Item(NamedTuple):
    id: str  # after any redirect
    labels: dict[str, str]
    statements: Sequence[Statement] = ()  # the facts, and what else may show that one has ended
    has_ceased: bool = False  # dead, dissolved or over
    reversed_facts: int = 0  # set aside
    unpaired_facts: int = 0  # likewise: nothing says which start goes with which end

    @property
    def facts(self) -> list[Statement]:
        return [statement for statement in self.statements if statement.is_fact]

    @classmethod
    def of(cls, entity: dict[str, Any]) -> Item:
        # An empty map may be written as an empty list.
        labels = {code: label["value"] for code, label in (entity.get("labels") or {}).items()}
        claims = [
            (relation, claim)
            for relation, listed in (entity.get("claims") or {}).items()
            for claim in listed
            if claim["rank"] != "deprecated"
        ]
        statements, reversed_facts, unpaired_facts = [], 0, 0
        for relation, claim in claims:
            object_ = item_of(claim["mainsnak"])
            if not object_ and claim["mainsnak"]["snaktype"] == "value":
                continue  # a number, a text or a date
            qualifiers = claim.get("qualifiers") or {}
            intervals = _intervals(qualifiers)
            unpaired_facts += bool(object_ and not intervals)
            is_preferred = claim["rank"] == "preferred"
            replaces = list(map(item_of, qualifiers.get(properties.REPLACES, [])))
            for start, end, is_point in intervals:
                has_start, has_end = isinstance(start, Time), isinstance(end, Time)
                if isinstance(start, Time) and isinstance(end, Time) and end.last < start.first:
                    reversed_facts += bool(object_)
                elif has_start or has_end or is_preferred or relation == properties.OFFICEHOLDER:
                    edges = show_bound(start), UNSTATED if end is None else show_bound(end)
                    statements.append(
                        Statement(relation, object_, *edges, is_point, is_preferred, replaces)
                    )
        has_ceased = any(_shows_ceasing(relation, claim["mainsnak"]) for relation, claim in claims)
        return cls(entity["id"], labels, statements, has_ceased, reversed_facts, unpaired_facts)


class ItemSource(Protocol):
    def ids_of(self, titles: Sequence[str]) -> dict[str, str]:
        """The id of each English Wikipedia title that has one."""

    def items(self, ids: Sequence[str], whole: Container[str]) -> Iterator[dict[str, Item | None]]:
        """In batches, by the id asked for; None only where there surely is no such entity.

        Those that are not in `whole` need only their labels.
        """


class _Interval(NamedTuple):
    start: Bound
    end: Bound | None
    is_point: bool = False


def _intervals(qualifiers: dict[str, list[Snak]]) -> list[_Interval]:
    """None at all where several starts or ends cannot be paired."""
    starts, ends, points = (
        list(map(bound_of, qualifiers.get(name, [])))
        for name in (properties.START, properties.END, properties.POINT)
    )
    if points and not _dates([*starts, *ends]):
        return [_Interval(point, point, is_point=True) for point in points]
    last_end: Bound | None = None
    if any(_has_value(snak) for name in properties.ENDED for snak in qualifiers.get(name, [])):
        last_end = Open.UNKNOWN
    if max(len(starts), len(ends)) > 1:
        return _alternating(starts, ends, last_end)
    if ends:
        last_end = ends[0] if _has_value(qualifiers[properties.END][0]) else Open.ONGOING
    return [_Interval(starts[0] if starts else Open.UNKNOWN, last_end)]


def _alternating(starts: list[Bound], ends: list[Bound], last_end: Bound | None) -> list[_Interval]:
    """Several spells, if each ends before the next starts. Otherwise sources may just disagree."""
    began, ended = _dates(starts), _dates(ends)
    if len(began + ended) < len(starts + ends) or len(began) - len(ended) not in (0, 1):
        return []
    pairs = zip(pairwise(began), ended, strict=False)
    if not all(start.first <= end.last < following.first for (start, following), end in pairs):
        return []
    return [_Interval(start, end or last_end) for start, end in zip_longest(began, ended)]


def _dates(bounds: list[Bound]) -> list[Time]:
    return sorted(bound for bound in bounds if isinstance(bound, Time))


def _has_value(snak: Snak) -> bool:
    """Known or not. "No value" says that there is none."""
    return snak["snaktype"] != "novalue"


def _shows_ceasing(relation: str, snak: Snak) -> bool:
    if relation == properties.BIRTH:
        year = latest_year(snak)
        return year is not None and year + _LONGEST_LIFE < today().year
    if relation in properties.CEASED and _has_value(snak):
        when = bound_of(snak)
        return not isinstance(when, Time) or when.first <= today().first  # it may be only planned
    return False
