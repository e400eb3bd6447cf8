"""What a conversation is about, and the plans that follow-ups make of it."""

from dataclasses import dataclass, replace

import numpy as np

from tkg.agents.follow_ups import Shift
from tkg.baselines.qa.cues import Order
from tkg.graph.graph import Graph, Side
from tkg.graph.plans.executor import execute, read_answer
from tkg.graph.plans.plan import Answer, Plan, Target, When
from tkg.graph.times import Open, Period, Precision, Time, time_at

_UNITS = {Precision.YEAR: "Y", Precision.MONTH: "M", Precision.DAY: "D"}


@dataclass(frozen=True)
class Topic:
    plan: Plan
    facts: list[int]  # that gave the answers, best first
    forecast_at: Time | None = None

    @classmethod
    def of(cls, graph: Graph, plan: Plan) -> Topic:
        return cls(plan, execute(graph, plan).facts)

    @property
    def open_side(self) -> Side | None:
        plan = self.plan
        return "subject" if plan.subject is None else "object" if plan.object is None else None

    @property
    def date(self) -> Time | None:
        """The one that the question gave."""
        anchor = self.plan.when and self.plan.when.anchor
        return self.forecast_at or (anchor.start if isinstance(anchor, Period) else None)

    def answers(self, graph: Graph, target: Target | None = None) -> list[Answer]:
        read = (read_answer(graph, fact, target or self.plan.answer) for fact in self.facts)
        return list(dict.fromkeys(answer for answer in read if not isinstance(answer, Open)))

    def untimed(self) -> Plan:
        return replace(self.plan, when=None, pick="all")

    def about(self, graph: Graph, entity: int) -> Plan:
        """The same question about another entity, on the side where it fits best."""
        plan = self.plan
        named: list[Side] = [s for s in ("subject", "object") if getattr(plan, s) is not None]
        side = max(named, key=lambda side: bool(len(graph.lookup(side, entity, plan.relation))))
        return _with_entity(plan, getattr(plan, side), entity)

    def neighbour(self, graph: Graph, order: Order, anchor: int) -> Topic:
        """The facts that began nearest before or after an anchor fact, with another answer."""
        start, end = graph.start_of(anchor), graph.end_of(anchor)
        time = start if isinstance(start, Time) else end
        if not isinstance(time, Time):
            return Topic(self.plan, [])
        plan = replace(self.untimed(), when=When(order, Period(time, time)))
        facts = np.array(execute(graph, plan).facts, int)
        if side := self.open_side:
            facts = facts[graph.side(side)[facts] != graph.side(side)[anchor]]
        distance = (graph.latest_start[facts] - time.first) * (1 if order == "after" else -1)
        nearest = distance[distance > 0].min(initial=2**31 - 1)
        return Topic(plan, sorted(facts[distance == nearest].tolist()))


def _with_entity(plan: Plan, old: int | Plan, new: int) -> Plan:
    """Also in the anchor: "after he left X" is about the new person's leaving."""
    when = plan.when
    if when and isinstance(when.anchor, Plan):
        when = replace(when, anchor=_with_entity(when.anchor, old, new))
    subject, object_ = (new if slot == old else slot for slot in (plan.subject, plan.object))
    return replace(plan, subject=subject, object=object_, when=when)


def shifted(time: Time, shift: Shift) -> Time:
    unit = min(shift.unit, time.precision)
    moved = np.datetime64(time.first, "D").astype(f"datetime64[{_UNITS[unit]}]")
    count = shift.units if unit == shift.unit else int(np.sign(shift.units))
    return time_at(
        int(
            (moved + np.array(count, f"timedelta64[{_UNITS[unit]}]"))
            .astype("datetime64[D]")
            .astype(int)
        ),
        unit,
    )
