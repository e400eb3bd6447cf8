"""Finds the readings of a training question that give its answers. It never sees a gold plan."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, permutations, product

import numpy as np
from numpy.typing import NDArray

from tkg.baselines.qa.planner.casting import Caster
from tkg.baselines.qa.planner.links import side_of
from tkg.baselines.qa.planner.reading import ANY, PICKS, TIMINGS, Cast, Reading, Role, Span
from tkg.core.metrics import is_correct
from tkg.graph.graph import OTHER_SIDE, Graph, Ints, among
from tkg.graph.periods import find_periods
from tkg.graph.plans.executor import execute
from tkg.graph.plans.plan import Answer
from tkg.graph.times import Precision, Time

_P, _O, _A, _T = Role.PIVOT, Role.PARTNER, Role.ANCHOR, Role.THIRD
_PH, _AH = Role.PIVOT_HOP, Role.ANCHOR_HOP
# By the number of names; plainer sets of roles are tried first.
_ROLE_SETS: dict[int, tuple[list[tuple[Role, ...]], ...]] = {
    1: ([(_P,)], [(_PH,)]),
    2: ([(_P, _O), (_P, _A)], [(_PH, _A), (_P, _AH)], [(_PH, _AH)]),
    3: ([(_P, _A, _T), (_P, _O, _A)],),
}
_MIN_MATCH = 0.35
_MAX_CASTS = 10
# Among very many plans, one would fit by chance.
_MAX_LINKS = 8
_FEW_LINKS = 4
_MAX_TIES = 6
_MAX_READINGS = 96
_MANY_FACTS = 60
_MANY_LINKS = 30


def agreement(reading: Reading, answers: Sequence[Answer], gold: Sequence[Answer]) -> int:
    """2: the gold set. 1: the first answer is gold, and so are most. 0: neither."""
    if reading.pick and 1 < len(answers) <= _MAX_TIES and len(gold) == 1 and gold[0] in answers:
        return 1  # several are first or last together, and the gold names one of them
    if not answers or not any(is_correct(answers[0], one) for one in gold):
        return 0
    given = _comparable(answers, gold)
    shared = len(given.intersection(gold))
    return 2 if shared == len(given) == len(gold) else int(2 * shared > len(given))


def _comparable(answers: Sequence[Answer], gold: Sequence[Answer]) -> set[Answer]:
    if not isinstance(gold[0], Time):
        return set(answers)
    precision = gold[0].precision
    return {answer.cut(precision) for answer in answers if isinstance(answer, Time)}


@dataclass
class Explainer:
    caster: Caster
    text: str
    gold: Sequence[Answer]
    link_scores: NDArray[np.float32]  # how well each link suits the wording, so far as is known

    def explain(self, spans: Sequence[Span]) -> list[Reading]:
        """The best readings that use every one of the spans. Several may be equally good."""
        periods = find_periods(self.text, spans)
        asks_time = isinstance(self.gold[0], Time)
        for role_sets in _ROLE_SETS.get(len(spans), ()):
            casts = [
                cast
                for roles, order in product(role_sets, permutations(spans))
                if asks_time or _O not in roles
                for cast in self.caster.casts(
                    self.text, dict(zip(roles, order, strict=True)), periods
                )
            ]
            casts = sorted(casts, key=_match_quality, reverse=True)[:_MAX_CASTS]
            for quality, equals in groupby(casts, _match_quality):
                found = [fit for cast in equals if quality > _MIN_MATCH for fit in self._fits(cast)]
                if found:
                    best = max(level for level, _ in found)
                    return [reading for level, reading in found if level == best][:_MAX_READINGS]
        return []

    def _fits(self, cast: Cast) -> Iterator[tuple[int, Reading]]:
        """The readings of a cast that agree with the gold, and how well."""
        graph, gold = self.caster.graph, self.gold
        for reading, is_long in self._readings(cast):
            if not is_long:
                # A pick only narrows what the plan finds without it.
                result = execute(graph, reading.plan())
                if level := agreement(reading, result.answers, gold):
                    yield level, reading
                if _comparable(result.answers, gold).isdisjoint(gold) or (
                    level == 2 and len(gold) > 5
                ):
                    continue
            for pick in range(1, len(PICKS)):
                picked = reading._replace(pick=pick)
                if is_long or len(result.facts) > 1:
                    level = agreement(picked, execute(graph, picked.plan()).answers, gold)
                if level:
                    yield level, picked

    def _readings(self, cast: Cast) -> Iterator[tuple[Reading, bool]]:
        """Readings without a pick, and whether one would give more dates than anybody asks for."""
        graph = self.caster.graph
        stated_links = self.caster.stated_links(cast) if cast.anchor else []
        for asked, answer, facts, strand in self._sources_of_gold(cast):
            is_long = bool(answer) and strand > _MANY_FACTS
            if not cast.anchor:
                for timing in cast.timings:
                    yield Reading(cast, asked, ANY, timing, 0, answer), is_long
            # Where much joins the two entities, the wording can only mean the relation asked.
            few = len(stated_links) <= _FEW_LINKS
            for stated, is_event in (s for s in stated_links if few or s[0] == asked or s[1]):
                reading = Reading(cast, asked, stated, 0, 0, answer, ANY, is_event)
                anchors = execute(graph, reading.anchor_plan()).facts
                for which in [ANY] if len(anchors) == 1 else range(len(PICKS)):
                    meant = {1: anchors[:1], 2: anchors[-1:]}.get(which, anchors)
                    for timing in self._timings(facts, meant):
                        yield reading._replace(timing=timing, anchor_pick=which), is_long

    def _sources_of_gold(self, cast: Cast) -> Iterator[tuple[int, int, Ints, int]]:
        """A link, a kind of answer, the facts that give a gold answer so, and among how many."""
        graph, links, pivot = self.caster.graph, self.caster.links, cast.pivot.entity
        times = [answer for answer in self.gold if isinstance(answer, Time)]
        if not times:
            entities = [answer for answer in self.gold[:5] if isinstance(answer, int)]
            reaching = [link for entity in entities for link in links.between(pivot, entity)]
            usable = {link for link in reaching if 2 * reaching.count(link) > len(entities)}
            for link in self._likeliest(sorted(usable)):
                facts, far = _along(graph, pivot, link)
                yield link, 0, facts[among(far, entities)], len(facts)
            return
        if cast.partner:  # with both ends named, the subject is taken as the pivot
            joining = links.between(pivot, cast.partner.entity)
            choices = [link for link in joining if side_of(link) == "subject"]
        else:
            choices = links.of(pivot) if len(links.of(pivot)) <= _MANY_LINKS else []
        first, last = min(times).first, max(times).last
        for link in self._likeliest(choices):
            facts, far = _along(graph, pivot, link)
            facts = facts[far == cast.partner.entity] if cast.partner else facts
            for answer, days in enumerate([graph.start, graph.end][: 1 + links.has_intervals], 1):
                if len(dated := facts[(days[facts] >= first) & (days[facts] <= last)]):
                    yield link, answer, dated, len(facts)

    def _likeliest(self, links: list[int]) -> list[int]:
        return sorted(links, key=lambda link: -self.link_scores[link])[:_MAX_LINKS]

    def _timings(self, facts: Ints, anchors: list[int]) -> Iterator[int]:
        """Leaves out timings that the gold's dates rule out, or that mean nothing on this graph."""
        graph = self.caster.graph
        first, last = int(graph.start[anchors].min()), int(graph.end[anchors].max())
        start, end = graph.start[facts].astype(int), graph.end[facts].astype(int)
        gap = np.maximum(start - last, first - end).min()
        possible = {"before": start.min() < last, "after": end.max() > first}
        for i, timing in enumerate(TIMINGS):
            if timing is None or (timing.edge != "whole" and not self.caster.links.has_intervals):
                continue
            reach = {None: 0, Precision.MONTH: 31, Precision.YEAR: 366}[timing.unit]
            if (timing.unit or 0) < graph.precision and possible.get(timing.relation, gap <= reach):
                yield i


def _match_quality(cast: Cast) -> float:
    scores = [referent.match.score for referent in cast.referents]
    return round((min(scores) + sum(scores) / len(scores)) / 2, 2)


def _along(graph: Graph, entity: int, link: int) -> tuple[Ints, Ints]:
    facts = graph.lookup(side_of(link), entity, link >> 1)
    return facts, graph.side(OTHER_SIDE[side_of(link)])[facts]
