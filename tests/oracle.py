"""A naive executor for fully dated facts. It shares no logic with the real one."""

import calendar
from datetime import date

from tkg.graph.plans.plan import Plan
from tkg.graph.times import Open, Time


def first_day(time):
    return date(time.year, time.month or 1, time.day or 1)


def last_day(time):
    if time is Open.ONGOING:
        return date.max
    month = time.month or 12
    return date(time.year, month, time.day or calendar.monthrange(time.year, month)[1])


def answers(facts, plan):
    """Facts are (subject, relation, object, start, end), with ids for names."""
    column = {"subject": 0, "object": 2, "start": 3, "end": 4}[plan.answer]
    return {facts[i][column] for i in matching(facts, plan)} - {Open.ONGOING}


def matching(facts, plan):
    found = [i for i, fact in enumerate(facts) if fact[1] == plan.relation]
    for column, slot in ((0, plan.subject), (2, plan.object)):
        if slot is not None:
            allowed = answers(facts, slot) if isinstance(slot, Plan) else {slot}
            found = [i for i in found if facts[i][column] in allowed]
    if when := plan.when:
        own = matching(facts, when.anchor) if isinstance(when.anchor, Plan) else None
        spans = [when.anchor] if own is None else [facts[i][3:] for i in own]
        if when.edge != "whole":
            ends = [span[when.edge == "end"] for span in spans]
            spans = [(end, end) for end in ends if isinstance(end, Time)]
        if when.unit:
            spans = [[t if t is Open.ONGOING else Time(*t[: when.unit]) for t in s] for s in spans]
        found = [i for i in found if i not in (own or ()) and meets(facts[i], when.relation, spans)]
    if found and plan.pick == "first":
        earliest = min(first_day(facts[i][3]) for i in found)
        found = [i for i in found if first_day(facts[i][3]) == earliest]
    if found and plan.pick == "last":
        latest = max(last_day(facts[i][4]) for i in found)
        found = [i for i in found if last_day(facts[i][4]) == latest]
    return found


def meets(fact, relation, spans):
    start, end = first_day(fact[3]), last_day(fact[4])
    if relation == "during":
        return any(start <= last_day(b) and first_day(a) <= end for a, b in spans)
    if relation == "before":
        return bool(spans) and all(start < first_day(a) for a, _ in spans)
    return bool(spans) and all(end > last_day(b) for _, b in spans)


def facts_of(graph):
    return [
        (*graph.columns[2:5, i].tolist(), graph.start_of(i), graph.end_of(i))
        for i in range(len(graph))
    ]
