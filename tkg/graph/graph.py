"""The one graph type: columns of facts in time order, indexed by entity."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tkg.graph.names import NameIndex
from tkg.graph.times import FAR, Bound, Moment, Open, Precision, Time, show_bound, time_at

Ints = NDArray[np.integer]
Mask = NDArray[np.bool_]
Side = Literal["subject", "object"]
OTHER_SIDE: dict[Side, Side] = {"subject": "object", "object": "subject"}

EVENT_RELATION = "took place"  # of a fact whose subject is also its object

# The rows of `Graph.columns`, which are also its sort order.
COLUMNS = ("start", "end", "subject", "relation", "object", "start_kind", "end_kind")


class Fact(NamedTuple):
    """A fact by name. An event is a fact from the event to itself."""

    subject: str
    relation: str
    object: str
    start: Bound
    end: Bound

    def as_json(self) -> dict[str, str]:
        return self._asdict() | {"start": show_bound(self.start), "end": show_bound(self.end)}

    def __str__(self) -> str:
        start, end = show_bound(self.start), show_bound(self.end)
        names = self[:2] if self.subject == self.object else self[:3]
        return f"{', '.join(names)} ({start if start == end else f'{start} to {end}'})"


class SetAside(NamedTuple):
    """Rows of a file that gave no fact of their own, or not all that they say."""

    reversed: int = 0  # they end before they start; only in a published set
    repeated: int = 0
    timed: int = 0  # they gave a fact, but not their time of day


@dataclass(frozen=True, eq=False)
class Graph:
    """Facts are numbered in time order, so sorted fact ids are always a timeline.

    `start` and `end` are day numbers, both included, and ∓`FAR` where there is no date.
    `start_kind` and `end_kind` hold a `Precision` or an `Open` value.
    """

    keys: Sequence[str]  # unique per entity, such as a Wikidata id
    labels: Sequence[str]  # for people; not always unique
    relations: Sequence[str]
    columns: NDArray[np.int32]  # shape: (len(COLUMNS), facts)
    moments: Ints | None = None  # of events within a day: the second that each "day" stands for

    @classmethod
    def from_facts(cls, facts: Iterable[Fact], labels: dict[str, str] | None = None) -> Graph:
        """Index facts that name entities by key. Row order and repeated rows have no effect."""
        facts = list(facts)
        keys = sorted({fact.subject for fact in facts} | {fact.object for fact in facts})
        relations = sorted({fact.relation for fact in facts})
        entity_id = {key: i for i, key in enumerate(keys)}
        relation_id = {name: i for i, name in enumerate(relations)}
        rows = []
        for subject, relation, object_, start, end in facts:
            first, start_kind = bound_columns(start, is_end=False)
            last, end_kind = bound_columns(end, is_end=True)
            ids = entity_id[subject], relation_id[relation], entity_id[object_]
            rows.append((first, last, *ids, start_kind, end_kind))
        columns = np.array(rows, np.int32).reshape(-1, len(COLUMNS)).T
        return cls.from_columns(keys, relations, columns, labels)

    @classmethod
    def from_columns(
        cls,
        keys: Sequence[str],
        relations: Sequence[str],
        columns: Ints,
        labels: dict[str, str] | None = None,
    ) -> Graph:
        """Likewise, for facts that are numbers already."""
        named = [labels.get(key, key) for key in keys] if labels else keys
        return cls(keys, named, relations, in_time_order(columns)[0])

    @classmethod
    def from_arrays(
        cls, keys: list[str], labels: list[str], relations: list[str], arrays: dict[str, Any]
    ) -> Graph:
        graph = cls(keys, labels, relations, arrays["columns"])
        index = {n: (arrays[f"{n}-keys"], arrays[f"{n}-facts"]) for n in ("entity", *OTHER_SIDE)}
        vars(graph).update(_by_entity=index.pop("entity"), _by_relation=index)
        return graph

    def arrays(self) -> dict[str, Ints]:
        """The facts and their index, for `from_arrays`."""
        arrays: dict[str, Ints] = {"columns": self.columns}
        for name, (keys, facts) in [("entity", self._by_entity), *self._by_relation.items()]:
            arrays |= {f"{name}-keys": keys, f"{name}-facts": facts}
        return arrays

    def __len__(self) -> int:
        return self.columns.shape[1]

    @cached_property
    def start(self) -> Ints:
        return self.columns[0]

    @cached_property
    def end(self) -> Ints:
        return self.columns[1]

    @cached_property
    def subject(self) -> Ints:
        return self.columns[2]

    @cached_property
    def relation(self) -> Ints:
        return self.columns[3]

    @cached_property
    def object(self) -> Ints:
        return self.columns[4]

    @cached_property
    def start_kind(self) -> Ints:
        return self.columns[5]

    @cached_property
    def end_kind(self) -> Ints:
        return self.columns[6]

    def side(self, side: Side) -> Ints:
        return self.subject if side == "subject" else self.object

    def start_of(self, fact: int) -> Bound:
        return self._bound(self.start.item(fact), self.start_kind.item(fact))

    def end_of(self, fact: int) -> Bound:
        return self._bound(self.end.item(fact), self.end_kind.item(fact))

    def time_at(self, day: int, precision: int | None = None) -> Time:
        """The time that a value of `start` stands for, by default in the graph's finest unit."""
        if self.moments is not None and 0 <= day < len(self.moments):
            return Moment.numbered(day, self.moments.item(day))
        return time_at(day, precision or self.precision)

    def _bound(self, day: int, kind: int) -> Bound:
        return self.time_at(day, kind) if kind > 0 else Open(kind)

    def fact(self, fact: int, *, by_key: bool = False) -> Fact:
        names = self.keys if by_key else self.labels
        return Fact(
            names[self.subject.item(fact)],
            self.relations[self.relation.item(fact)],
            names[self.object.item(fact)],
            self.start_of(fact),
            self.end_of(fact),
        )

    @cached_property
    def latest_start(self) -> Ints:
        """`start`, with an unknown start put as late as it can be: in the fact's last unit."""
        days = self.start.copy()
        for fact in np.flatnonzero(self.start_kind == Open.UNKNOWN.value).tolist():
            end = self.end_of(fact)
            days[fact] = end.first if isinstance(end, Time) else FAR
        return days

    @cached_property
    def earliest_end(self) -> Ints:
        """`end`, with an unknown end put as early as it can be: in the fact's first unit."""
        days = self.end.copy()
        for fact in np.flatnonzero(self.end_kind == Open.UNKNOWN.value).tolist():
            start = self.start_of(fact)
            days[fact] = start.last if isinstance(start, Time) else -FAR
        return days

    @cached_property
    def precision(self) -> Precision:
        """The finest precision of any date."""
        return Precision(int(self.columns[5:].max(initial=Precision.YEAR)))

    def is_momentary(self, relation: int) -> bool:
        """Whether each of a relation's facts took a single day."""
        return relation not in self._lasting_relations

    @cached_property
    def _lasting_relations(self) -> set[int]:
        return set(np.unique(self.relation[self.start != self.end]).tolist())

    def around(self, entity: int) -> Ints:
        """Every fact that involves an entity, in time order."""
        offsets, facts = self._by_entity
        return facts[offsets[entity] : offsets[entity + 1]]

    def lookup(self, side: Side, entity: int, relation: int) -> Ints:
        """The facts of one relation with an entity on one side, in time order."""
        keys, facts = self._by_relation[side]
        key = entity * len(self.relations) + relation
        return facts[keys.searchsorted(key) : keys.searchsorted(key, "right")]

    @cached_property
    def degree(self) -> Ints:
        return np.diff(self._by_entity[0])

    def before(self, time: Time) -> Graph:
        """The graph as it was known before a time: later facts and later ends are hidden."""
        # A fact dated only to the year or month of `time` may not have begun yet.
        limits = np.array([-FAR, *(time.cut(precision).first for precision in Precision)])
        begun = (self.start < limits[self.start_kind]) | (self.end < time.first)
        columns = self.columns.compress(begun, axis=1)
        if (lasting := columns[1] >= time.first).any():
            columns[1, lasting], columns[6, lasting] = FAR, Open.ONGOING.value
            # Sorted again, since the order of facts would give the hidden ends away.
            columns, _ = in_time_order(columns)
        return replace(self, columns=columns)

    @cached_property
    def names(self) -> NameIndex:
        return NameIndex(self.labels)

    @cached_property
    def entity_ids(self) -> dict[str, int]:
        return {key: i for i, key in enumerate(self.keys)}

    @cached_property
    def fingerprint(self) -> str:
        names = json.dumps([list(self.keys), list(self.labels), list(self.relations)])
        hashed = hashlib.sha256(names.encode() + self.columns.astype("<i4").tobytes())
        if self.moments is not None:
            hashed.update(self.moments.astype("<i8").tobytes())
        return hashed.hexdigest()

    @cached_property
    def _by_entity(self) -> tuple[Ints, Ints]:
        linking = np.flatnonzero(self.subject != self.object)
        pairs = np.concatenate([self.subject, self.object[linking]], dtype=np.int64) << 32
        pairs |= np.concatenate([np.arange(len(self)), linking])
        pairs.sort()
        return pairs.searchsorted(np.arange(len(self.keys) + 1) << 32), pairs & 0xFFFFFFFF

    @cached_property
    def _by_relation(self) -> dict[Side, tuple[Ints, Ints]]:
        index: dict[Side, tuple[Ints, Ints]] = {}
        for side in OTHER_SIDE:
            keys = self.side(side).astype(np.int64) * len(self.relations) + self.relation
            order = keys.argsort(kind="stable")
            index[side] = keys[order], order
        return index


def in_time_order(columns: Ints) -> tuple[NDArray[np.int32], Ints]:
    """Columns sorted and without repeats, and the fact id that each given row now has."""
    keys = _packed(columns)
    order = keys[0].argsort() if len(keys) == 1 else np.lexsort(keys[::-1])
    keys = keys.take(order, axis=1)
    is_new = np.ones(len(order), bool)
    is_new[1:] = (keys[:, 1:] != keys[:, :-1]).any(axis=0)
    ids = np.empty_like(order)
    ids[order] = is_new.cumsum() - 1
    return columns.take(order[is_new], axis=1).astype(np.int32, copy=False), ids


def _packed(columns: Ints) -> Ints:
    """Fewer columns that sort alike. Each column costs a pass of the sort."""
    keys, size = [np.zeros(columns.shape[1], np.int64)], 1
    for at, column in enumerate(columns if columns.size else ()):
        low, high = int(column.min()), int(column.max())
        if at and (column == columns[at - 1]).all():  # an event's end is its start
            continue
        if (size := size * (span := high - low + 1)) >= 2**63:
            keys.append(np.zeros_like(keys[0]))
            size = span
        keys[-1] = keys[-1] * span + (column.astype(np.int64) - low)
    return np.stack(keys)


def distinct(values: Ints) -> Ints:
    """Sorted. Where most of very many values differ, `np.unique`'s hashing is far slower."""
    ordered = np.sort(values)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def among(values: Ints, few: Sequence[int]) -> Mask:
    """`np.isin`, without its start-up cost."""
    if len(few) == 1:
        return values == few[0]
    return (values[:, None] == np.array(few, int)).any(axis=1)


def bound_columns(bound: Bound, *, is_end: bool) -> tuple[int, int]:
    """The day and the kind that stand for a start or an end."""
    if isinstance(bound, Time):
        return bound.last if is_end else bound.first, bound.precision
    return FAR if is_end else -FAR, bound.value
