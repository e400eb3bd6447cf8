"""One reading of a question: which phrase plays which role, and the choices that make it a plan."""

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum
from typing import Literal, NamedTuple

from tkg.baselines.qa.planner.links import lookup_along
from tkg.graph.periods import PeriodMention
from tkg.graph.plans.plan import Edge, Pick, Plan, When
from tkg.graph.times import Period, Precision
from tkg.retrievers.entity_search import Match

ANY = -1  # a choice that makes no difference to this reading


class Role(IntEnum):
    NONE = 0
    PIVOT = 1  # the entity asked about
    PARTNER = 2  # the other end of the facts asked about, when the answer is a time
    ANCHOR = 3  # with the pivot, it names the fact that fixes the time; or it is an event
    THIRD = 4  # takes the pivot's place in that fact
    PIVOT_HOP = 5  # describes the pivot: "the winner of X in 2009"
    ANCHOR_HOP = 6


class Timing(NamedTuple):
    relation: Literal["during", "before", "after"]
    edge: Edge = "whole"
    unit: Precision | None = None


TIMINGS = (
    None,
    Timing("during"),
    Timing("before"),
    Timing("after"),
    # The rest need an anchor fact.
    Timing("during", "start"),
    Timing("during", "end"),
    Timing("before", "end"),
    Timing("after", "start"),
    Timing("during", unit=Precision.MONTH),
    Timing("during", unit=Precision.YEAR),
)
UNTIMED, DATED, ANCHORED = range(1), range(1, 4), range(1, len(TIMINGS))
PICKS: tuple[Pick, ...] = ("all", "first", "last")
ANSWERS = ("entity", "start", "end")


class Span(NamedTuple):
    begin: int
    stop: int

    def gap_to(self, other: PeriodMention) -> int:
        return max(other.begin - self.stop, self.begin - other.stop)


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """With spaces in their place, so that positions stay."""
    for begin, stop in spans:
        text = text[:begin] + " " * (stop - begin) + text[stop:]
    return text


class Referent(NamedTuple):
    """An entity that a phrase names, or that it describes by a link and a date."""

    span: Span
    match: Match
    entity: int
    hop_link: int = ANY
    hop_period: Period | None = None

    @property
    def slot(self) -> int | Plan:
        if self.hop_period is None:
            return self.entity
        return lookup_along(self.hop_link, self.match.entity, None, When("during", self.hop_period))


class Cast(NamedTuple):
    """The entities and the period of a reading."""

    pivot: Referent
    partner: Referent | None = None
    anchor: Referent | None = None
    third: Referent | None = None
    period: Period | None = None

    @property
    def referents(self) -> list[Referent]:
        return [
            referent for referent in (self.pivot, self.partner, self.anchor, self.third) if referent
        ]

    @property
    def timings(self) -> range:
        return ANCHORED if self.anchor else DATED if self.period else UNTIMED

    def roles(self) -> dict[Span, Role]:
        roles = {self.pivot.span: Role.PIVOT_HOP if self.pivot.hop_period else Role.PIVOT}
        if self.anchor:
            roles[self.anchor.span] = Role.ANCHOR_HOP if self.anchor.hop_period else Role.ANCHOR
        if self.partner:
            roles[self.partner.span] = Role.PARTNER
        if self.third:
            roles[self.third.span] = Role.THIRD
        return roles


class Reading(NamedTuple):
    cast: Cast
    asked: int  # the link from the pivot
    stated: int  # the link from the pivot, or from the third, to the anchor; else ANY
    timing: int  # these four index the tuples above
    pick: int
    answer: int
    anchor_pick: int = ANY  # which of several anchor facts counts
    is_event: bool = False  # the anchor's fact is its own

    def anchor_plan(self) -> Plan:
        anchor, near = self.cast.anchor, self.cast.third or self.cast.pivot
        assert anchor
        # A date beside an anchor says which of its facts is meant: "when X won Y in 2009".
        when = self.cast.period and When("during", self.cast.period)
        slot = anchor.slot if self.is_event else near.slot
        plan = lookup_along(self.stated, slot, anchor.slot, when)
        return replace(plan, answer="start", pick=PICKS[max(0, self.anchor_pick)])

    def plan(self) -> Plan:
        cast, when = self.cast, None
        anchor = self.anchor_plan() if cast.anchor else cast.period
        if anchor and (timing := TIMINGS[self.timing]):
            when = When(timing.relation, anchor, timing.edge, timing.unit)
        plan = lookup_along(self.asked, cast.pivot.slot, cast.partner and cast.partner.slot, when)
        answer = (plan.answer, "start", "end")[self.answer]
        return Plan(plan.subject, plan.relation, plan.object, answer, when, PICKS[self.pick])
