"""The facts that can fix the time of a pattern's questions, found for many pivots at once."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from tkg.benchmarks.mul2q.drafts import FORMS, MAX_ANSWERS, Drafter, Form, Strand
from tkg.graph.graph import OTHER_SIDE, Ints, Mask, Side, distinct
from tkg.graph.times import FAR

SIDES: tuple[Side | None, ...] = (*OTHER_SIDE, None)  # None: the anchor is a world event


class Shard(NamedTuple):
    """A part of all possible questions that shares no pair of facts with another part.

    Two facts that make a question share only its pivot. A fact and an event can be asked about
    from both of the fact's ends, so those go by the relation and the event.
    """

    number: int = 0
    among: int = 1

    def holds(self, values: Ints) -> Mask:
        return values % self.among == self.number


class Anchors:
    """A set of seeds has the rows pivot, anchor fact, and the pivot's place in `SIDES`."""

    def __init__(self, drafter: Drafter, shard: Shard) -> None:
        self.drafter, self.graph, self.shard = drafter, drafter.graph, shard
        self.is_choosy = False  # leave out the seeds that can hardly give a question
        self.pivots: dict[Strand, Ints] = {}
        graph, count = self.graph, len(self.graph.keys)
        for side in OTHER_SIDE:
            pairs = distinct(graph.relation.astype(np.int64) * count + graph.side(side))
            for relation in range(len(graph.relations)):
                own = pairs[slice(*pairs.searchsorted([relation * count, (relation + 1) * count]))]
                strand = Strand(relation, side)
                if usable := [e for e in (own % count).tolist() if drafter.can_ask(e, strand)]:
                    self.pivots[strand] = np.array(usable)
        self._stated, self._days = cache(self._seeds_stating), cache(self._days_of)

    def joinable(self) -> list[tuple[Strand, int]]:
        """Each strand, with each relation that one of its pivots has too."""
        by_entity: dict[int, list[Strand]] = {}
        for strand, entities in self.pivots.items():
            for entity in entities[self.shard.holds(entities)].tolist():
                by_entity.setdefault(entity, []).append(strand)
        kinds = {tuple(strands) for strands in by_entity.values()}
        return sorted({(a, b.relation) for strands in kinds for a in strands for b in strands})

    def seeds(self, asked: Strand, stated: int) -> dict[Form, Ints]:
        if stated == self.drafter.events:
            seeds = self._event_seeds(asked)
        else:
            seeds, pivots = self._stated(stated), self.pivots[asked]
            seeds = seeds[:, pivots.take(pivots.searchsorted(seeds[0]), mode="clip") == seeds[0]]
        if not self.is_choosy:
            return dict.fromkeys(FORMS, seeds)
        return self._promising(asked, stated, seeds) if seeds.size else {}

    def _seeds_stating(self, relation: int) -> Ints:
        graph, parts = self.graph, [np.empty((3, 0), np.int32)]
        facts = np.flatnonzero(graph.relation == relation)
        facts = facts[self._is_unique[facts]] if self.is_choosy else facts
        for place, side in enumerate(OTHER_SIDE):
            pivots = graph.side(side)[facts]
            usable = np.isin(pivots, self.pivots.get(Strand(relation, side), ()))
            rows = np.stack([pivots, facts, np.full(len(facts), place)], dtype=np.int32)
            parts.append(rows[:, usable & self.shard.holds(pivots)])
        seeds = np.concatenate(parts, axis=1)
        return seeds[:, seeds[0].argsort(kind="stable")]

    def _event_seeds(self, asked: Strand) -> Ints:
        """The events between each pivot's first fact and its last."""
        graph, pivots = self.graph, self.pivots[asked]
        events = self._events[self.shard.holds(self._events + asked.relation)]
        starts, ends = self._days(asked)
        first = starts[starts.searchsorted(_keys(pivots, -FAR))] - _keys(pivots, 0)
        last = ends[ends.searchsorted(_keys(pivots, FAR), "right") - 1] - _keys(pivots, 0)
        meanwhile = (graph.start[events] <= last[:, None]) & (graph.end[events] >= first[:, None])
        rows, columns = np.nonzero(meanwhile)
        places = np.full(len(rows), SIDES.index(None))
        return np.stack([pivots[rows], events[columns], places], dtype=np.int32)

    def _promising(self, asked: Strand, stated: int, seeds: Ints) -> dict[Form, Ints]:
        """Those with a fact of the strand at the right time. The executor still decides."""
        (starts, ends), (pivots, anchors, places) = self._days(asked), seeds
        first, last = (
            _keys(pivots, self.graph.start[anchors]),
            _keys(pivots, self.graph.end[anchors]),
        )
        is_own = (places == SIDES.index(asked.side)) & (stated == asked.relation)
        begun, ended = starts.searchsorted(last, "right"), ends.searchsorted(first)
        overlapping, is_lasting = begun - ended - is_own, last > first
        # Within one day, the order of two facts is not known.
        has_order = is_lasting | (overlapping == 0)
        since, until = starts.searchsorted([_keys(pivots, -FAR), _keys(pivots + 1, -FAR)])
        suits = {
            "during": (overlapping > 0) & (overlapping <= 2 * MAX_ANSWERS),
            "before": has_order & (starts.searchsorted(first) > since),
            "after": has_order & (ends.searchsorted(first, "right") < until),
        }
        has_edges = is_lasting & (places != SIDES.index(None))
        plain = {order: seeds[:, mask] for order, mask in suits.items()}
        found = {form: plain[form.relation] for form in FORMS if not form.names_other_edge}
        if not self.drafter.phrases[asked.relation].moment:  # "the team that ..." must be one
            alone = seeds[:, overlapping == 1]
            found |= {f: alone for f in found if f.relation == "during" and f.answer != "entity"}
        if has_edges.any():
            found |= {f: seeds[:, suits[f.relation] & has_edges] for f in FORMS if f not in found}
        return {form: own for form, own in found.items() if own.size}

    def _days_of(self, strand: Strand) -> tuple[Ints, Ints]:
        """The sorted keys of the starts of a strand's facts, and of their ends."""
        graph = self.graph
        facts = np.flatnonzero(graph.relation == strand.relation)
        entities = graph.side(strand.side)[facts]
        starts, ends = graph.latest_start[facts], graph.earliest_end[facts]
        return np.sort(_keys(entities, starts)), np.sort(_keys(entities, ends))

    @cached_property
    def _events(self) -> Ints:
        return np.flatnonzero(self.graph.relation == self.drafter.events)

    @cached_property
    def _is_unique(self) -> Mask:
        """Whether a fact's words name it alone, if need be as "the first time"."""
        graph = self.graph
        triples = graph.subject.astype(np.int64) * len(graph.relations) + graph.relation
        triples *= len(graph.keys)
        triples += graph.object
        _, firsts, counts = np.unique(triples, return_index=True, return_counts=True)
        is_moment = np.array([phrases.moment for phrases in self.drafter.phrases])
        unique = np.zeros(len(graph), bool)
        unique[firsts[(counts == 1) | is_moment[graph.relation[firsts]]]] = True
        return unique


def _keys(entities: Ints, days: Ints | int) -> Ints:
    """They sort by entity, and then by day."""
    return (entities.astype(np.int64) << 32) + days
