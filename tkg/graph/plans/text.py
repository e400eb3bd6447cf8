"""A plan in plain words."""

from functools import lru_cache

from tkg.graph.graph import EVENT_RELATION, Graph
from tkg.graph.periods import NOW
from tkg.graph.plans.plan import Plan, When
from tkg.graph.times import FAR, Period, Time, time_at

_TARGETS = {
    "subject": "the subject",
    "object": "the object",
    "start": "the start",
    "end": "the end",
}


def describe(graph: Graph, plan: Plan) -> str:
    """As in: the subject of the last fact [? · position held · Pope] before 2005."""
    return f"{_TARGETS[plan.answer]} of {_facts(graph, plan, 'each')}"


@lru_cache(maxsize=4)
def known_until(graph: Graph) -> Time | None:
    """The latest date of any fact but an event's."""
    own = graph.subject != graph.object
    days = graph.columns[:2, own].ravel()
    dated = abs(days) < FAR
    if not dated.any():
        return None
    latest = days[dated].argmax()
    return time_at(days[dated].item(latest), graph.columns[5:, own].ravel()[dated].item(latest))


def _facts(graph: Graph, plan: Plan, article: str) -> str:
    subject, object_ = (_slot(graph, slot) for slot in (plan.subject, plan.object))
    relation = graph.relations[plan.relation]
    if relation == EVENT_RELATION and plan.subject == plan.object:
        return f"the event [{subject}]"
    which = article if plan.pick == "all" else f"the {plan.pick}"
    when = f" {_when(graph, plan.when)}" if plan.when else ""
    return f"{which} fact [{subject} · {relation} · {object_}]{when}"


def _slot(graph: Graph, slot: int | Plan | None) -> str:
    if isinstance(slot, Plan):
        return f"({_TARGETS[slot.answer]} of {_facts(graph, slot, 'the')})"
    return "?" if slot is None else graph.labels[slot]


def _when(graph: Graph, when: When) -> str:
    if isinstance(when.anchor, Period):
        start, end = when.anchor
        if (start, when.relation) == (NOW, "during"):
            return f"that has not ended (the graph is known up to {known_until(graph)})"
        anchor = str(start) if start == end else f"{start} to {'now' if end == NOW else end}"
    else:
        anchor = _facts(graph, when.anchor, "the")
    if when.edge != "whole":
        anchor = f"the {when.edge} of {anchor}"
    if when.unit:
        anchor = f"the {when.unit.name.lower()} of {anchor}"
    return f"{when.relation} {anchor}"
