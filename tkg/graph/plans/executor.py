"""Runs a plan on a graph, and returns the answers with the facts behind them."""

from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tkg.errors import HarnessError
from tkg.graph.graph import Graph, Ints, Mask, Side, among
from tkg.graph.plans.plan import Answer, Edge, Plan, Target, When
from tkg.graph.times import FAR, Open, Period, Precision, Time, time_at

MAX_PLAN_DEPTH = 16

Days = tuple[int, int]  # first and last day, both included


@dataclass(frozen=True, slots=True)
class Result:
    answers: list[Answer]  # best first; an unknown date is taken to add no time to its fact
    facts: list[int]  # the facts that give the answers
    support: list[int]  # the facts behind anchors and hops
    uncertain: bool  # an unknown date could change the answers


def execute(graph: Graph, plan: Plan, depth: int = 1) -> Result:
    """`depth` counts this plan and those around it."""
    if depth > MAX_PLAN_DEPTH:
        raise HarnessError(f"The plan is nested deeper than the limit of {MAX_PLAN_DEPTH}.")
    used: list[Result] = []
    facts = _look_up(graph, plan, used, depth)
    sure = np.ones(len(facts), bool)
    uncertain = False
    if plan.when:
        anchors, uncertain = _anchor_days(graph, plan.when, used, depth)
        if unit := plan.when.unit:
            anchors = [_widened(days, unit) for days in anchors]
        facts, sure = _constrain(graph, facts, plan.when, anchors)
        if isinstance(plan.when.anchor, Plan):
            others = ~among(facts, used[-1].facts)
            facts, sure = facts[others], sure[others]
    if plan.pick != "all" and sure.any():
        facts, sure, could_differ = _pick(graph, facts, sure, plan.pick)
        uncertain |= could_differ
    kept = facts[sure]
    if plan.when and len(kept) > 1:
        kept = kept[_misfit(graph, kept, plan.when, anchors).argsort(kind="stable")]

    readings = _read_answers(graph, kept, plan.answer)
    answers = [value for value in readings if not isinstance(value, Open)]
    uncertain |= Open.UNKNOWN in readings or not sure.all()
    return Result(
        answers,
        kept.tolist(),
        list(dict.fromkeys(fact for part in used for fact in (*part.facts, *part.support))),
        uncertain or any(part.uncertain for part in used),
    )


def read_answer(graph: Graph, fact: int, target: Target) -> Answer | Open:
    if target == "start":
        return graph.start_of(fact)
    if target == "end":
        return graph.end_of(fact)
    return graph.side(target).item(fact)


def _read_answers(graph: Graph, facts: Ints, target: Target) -> list[Answer | Open]:
    if target in ("subject", "object"):
        return list(dict.fromkeys(graph.side(target)[facts].tolist()))
    return list(dict.fromkeys(read_answer(graph, fact, target) for fact in facts.tolist()))


def _look_up(graph: Graph, plan: Plan, used: list[Result], depth: int) -> Ints:
    facts: Ints | None = None
    slots: dict[Side, int | Plan | None] = {"subject": plan.subject, "object": plan.object}
    for side, slot in slots.items():
        if slot is None:
            continue
        if isinstance(slot, Plan):
            used.append(execute(graph, slot, depth + 1))
            entities = [answer for answer in used[-1].answers if isinstance(answer, int)]
        else:
            entities = [slot]
        if facts is not None:
            facts = facts[among(graph.side(side)[facts], entities)]
        elif len(entities) == 1:
            facts = graph.lookup(side, entities[0], plan.relation)
        else:
            found = [graph.lookup(side, entity, plan.relation) for entity in entities]
            facts = np.sort(np.concatenate([np.empty(0, int), *found]))
    return np.flatnonzero(graph.relation == plan.relation) if facts is None else facts


def _anchor_days(
    graph: Graph, when: When, used: list[Result], depth: int
) -> tuple[list[Days], bool]:
    """The days that the anchor surely covers, and whether it could cover others."""
    if isinstance(when.anchor, Period):
        start, end = when.anchor
        first, last = (
            (end if when.edge == "end" else start),
            (start if when.edge == "start" else end),
        )
        return [(first.first, last.last)], False
    used.append(execute(graph, when.anchor, depth + 1))
    found = [_fact_days(graph, fact, when.edge) for fact in used[-1].facts]
    return [days for days, _ in found if days], any(unknown for _, unknown in found)


def _fact_days(graph: Graph, fact: int, edge: Edge) -> tuple[Days | None, bool]:
    if edge == "whole":
        first, last = graph.latest_start.item(fact), graph.earliest_end.item(fact)
        unknown = first != graph.start[fact] or last != graph.end[fact]
        return (first, last) if first < FAR else None, bool(unknown)
    bound = read_answer(graph, fact, edge)
    return (bound.first, bound.last) if isinstance(bound, Time) else None, bound is Open.UNKNOWN


def _widened(days: Days, unit: Precision) -> Days:
    first, last = days
    return time_at(first, unit).first, last if last == FAR else time_at(last, unit).last


def _constrain(graph: Graph, facts: Ints, when: When, anchors: list[Days]) -> tuple[Ints, Mask]:
    """The facts that may meet the constraint, and which of them surely do."""
    if not anchors:
        return facts[:0], np.ones(0, bool)

    def meets(start: Ints, end: Ints) -> Mask:
        if when.relation == "before":
            return start < min(first for first, _ in anchors)
        if when.relation == "after":
            return end > max(last for _, last in anchors)
        overlaps = ((start <= min(last, FAR - 1)) & (end >= first) for first, last in anchors)
        return reduce(or_, overlaps)

    facts = facts[meets(graph.start[facts], graph.end[facts])]
    return facts, meets(graph.latest_start[facts], graph.earliest_end[facts])


def _misfit(graph: Graph, facts: Ints, when: When, anchors: list[Days]) -> NDArray[Any]:
    """Lower is better: the nearest fact before or after, or the one that overlaps best."""
    if when.relation == "before":
        return -graph.earliest_end[facts]
    if when.relation == "after":
        return graph.latest_start[facts]
    return -overlap(graph, facts, anchors)


def overlap(graph: Graph, facts: Ints, anchors: list[Days]) -> NDArray[np.floating]:
    """For each fact, its best intersection over union with an anchor."""
    firsts, lasts = np.array(anchors, float).T
    starts, ends = graph.latest_start[facts, None], graph.earliest_end[facts, None]
    shared = np.minimum(ends, lasts) - np.maximum(starts, firsts) + 1
    return (shared / (np.maximum(ends, lasts) - np.minimum(starts, firsts) + 1)).max(axis=1)


def _pick(graph: Graph, facts: Ints, sure: Mask, pick: str) -> tuple[Ints, Mask, bool]:
    """The facts that may be first or last, and whether an unknown date decides among them."""
    if pick == "first":
        best_case, worst_case = graph.start[facts], graph.latest_start[facts]
    else:
        best_case, worst_case = -graph.end[facts], -graph.earliest_end[facts]
    to_beat = worst_case[sure].min()
    contenders = best_case <= to_beat
    could_differ = contenders.sum() > 1 and (best_case != worst_case)[contenders].any()
    return facts[contenders], (sure & (worst_case == to_beat))[contenders], bool(could_differ)
