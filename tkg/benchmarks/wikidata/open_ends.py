"""Settles statements without an end: they are current, unless others show that they cannot be.

One that cannot be current gets an unknown end. A death or a successor says that it is over, but
not when it ended.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from tkg.benchmarks.wikidata import properties
from tkg.benchmarks.wikidata.items import UNSTATED, Item, Statement
from tkg.benchmarks.wikidata.values import today
from tkg.graph.times import Open, Time, show_bound

_ONGOING, _UNKNOWN = show_bound(Open.ONGOING), show_bound(Open.UNKNOWN)

_Index = defaultdict[tuple[str, ...], list[Statement]]


def is_open(statement: Statement) -> bool:
    return statement.end in (UNSTATED, _ONGOING)


def needs_its_object(statement: Statement) -> bool:
    """Whether the object's own statements can change the end."""
    return is_open(statement) and statement.relation not in properties.MOMENTARY


class OpenEnds:
    def __init__(self, items: Mapping[str, Item]) -> None:
        """`items` are by the id under which each was met."""
        self._items, self._today = items, today().first
        self._by_relation: _Index = defaultdict(list)  # by subject and relation
        self._by_triple: _Index = defaultdict(list)
        self._successors: _Index = defaultdict(list)  # by the triple that they replace
        self._offices = set[str]()  # those that name their holder; a seat in a parliament does not
        for item in {item.id: item for item in items.values()}.values():
            for statement in item.statements:
                self._add(item.id, statement)

    def end_of(self, subject: str, statement: Statement) -> str:
        if not is_open(statement):
            return statement.end
        if statement.end == UNSTATED and statement.relation in properties.MOMENTARY:
            return statement.start
        return _UNKNOWN if self._is_over(subject, statement) else _ONGOING

    def _add(self, subject: str, statement: Statement) -> None:
        if statement.relation == properties.OFFICEHOLDER:
            self._offices.add(subject)
        for side, seen in self._from_each_side(subject, statement):
            self._by_relation[side, seen.relation].append(seen)
            self._by_triple[side, seen.relation, seen.object].append(seen)
            # "Replaces" names the earlier subject of a position held, and else the earlier value.
            for earlier in map(self._resolved, statement.replaces):
                self._successors[side, seen.relation, earlier].append(seen)
                self._successors[earlier, seen.relation, seen.object].append(seen)

    def _from_each_side(self, subject: str, own: Statement) -> Iterator[tuple[str, Statement]]:
        object_ = self._resolved(own.object)
        yield subject, own._replace(object=object_)
        if object_ and (inverse := properties.INVERSE.get(own.relation)):
            # A rank compares only the statements of one entity.
            yield object_, own._replace(relation=inverse, object=subject, is_preferred=False)

    def _resolved(self, id_: str) -> str:
        return self._items[id_].id if id_ in self._items else id_

    def _is_over(self, subject: str, own: Statement) -> bool:
        parties = (self._items[id_] for id_ in (subject, own.object) if id_ in self._items)
        if own.relation not in properties.OUTLASTING and any(p.has_ceased for p in parties):
            return True
        is_affirmed = own.is_preferred or own.end == _ONGOING  # an editor has called it current
        start = Time.from_iso(own.start)
        if not is_affirmed and (
            own.relation in properties.EPISODIC or self._is_outranked(subject, own, start)
        ):
            return True
        return any(
            self._has_ended_elsewhere((side, seen.relation, seen.object), start)
            or self._has_later_holder(side, seen, start, is_affirmed)
            for side, seen in self._from_each_side(subject, own)
        )

    def _is_outranked(self, subject: str, own: Statement, start: Time) -> bool:
        return any(
            other.is_preferred and is_open(other) and self._began_after(other, start.first)
            for other in self._by_relation[subject, own.relation]
            if other.object != self._resolved(own.object)
        )

    def _has_ended_elsewhere(self, triple: tuple[str, ...], start: Time) -> bool:
        """Another statement gives an end to this spell or a later one, or replaces it."""
        for other in self._by_triple[triple]:
            began, ended = _date(other.start), _date(other.end)
            if self._is_past(other) and (
                (began and began.last >= start.first) or (ended and ended.first > start.last)
            ):
                return True
        return any(self._began_after(other, start.first - 1) for other in self._successors[triple])

    def _has_later_holder(self, side: str, own: Statement, start: Time, is_affirmed: bool) -> bool:
        if own.relation not in properties.SINGLE_VALUED or (
            own.relation == properties.OFFICEHOLDER and side not in self._offices
        ):
            return False
        rivals = [o for o in self._by_relation[side, own.relation] if o.object != own.object]
        if is_affirmed:  # a stand-in who has come and gone does not contradict the editor
            return any(is_open(o) and self._began_after(o, start.first) for o in rivals)
        return any(
            self._began_after(o, start.first)
            or (o.is_preferred and is_open(o) and o.start == _UNKNOWN)
            for o in rivals
        )

    def _began_after(self, statement: Statement, day: int) -> bool:
        began = _date(statement.start)
        return began is not None and day < began.first <= self._today  # a holder-elect has not

    def _is_past(self, statement: Statement) -> bool:
        """A point in time says only that it held then."""
        if is_open(statement) or statement.is_point:
            return False
        ended = _date(statement.end)
        return ended is None or ended.first <= self._today


def _date(edge: str) -> Time | None:
    return None if edge in (UNSTATED, _ONGOING, _UNKNOWN) else Time.from_iso(edge)
