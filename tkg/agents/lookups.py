"""The tools that read the graph directly: entity search, timeline and plan execution."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tkg.agents.arguments import Listing, Planning, Searching
from tkg.core.top_k import top_k
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.graph.periods import ambiguous_date, find_periods
from tkg.graph.plans.executor import execute
from tkg.graph.plans.plan import Plan, When, label
from tkg.graph.plans.text import describe
from tkg.graph.resolver import closest_entity, closest_relation, similar_names
from tkg.graph.times import FAR, Period

MAX_FACTS = 100


@dataclass(frozen=True)
class Finding:
    about: dict[str, Any]  # `answers` and the like
    evidence: list[dict[str, str]] = field(default_factory=list)  # most relevant first
    facts: list[int] = field(default_factory=list)  # the same by id, if they are the graph's own

    @classmethod
    def citing(cls, graph: Graph, facts: list[int], **about: Any) -> Finding:
        facts = facts[:MAX_FACTS]
        return cls(about, [graph.fact(fact).as_json() for fact in facts], facts)


def search_entities(graph: Graph, given: Searching) -> Finding:
    found = []
    for entity in similar_names(given.name, graph.labels, graph.degree):
        uses = np.bincount(graph.relation[graph.around(entity)])
        usual = [graph.relations[r] for r in top_k(uses, 4) if uses[r]]
        found.append({"name": graph.labels[entity], "facts": int(uses.sum()), "relations": usual})
    return Finding({"entities": found})


def timeline(graph: Graph, given: Listing) -> Finding:
    entity = closest_entity(graph, given.entity)
    facts = graph.around(entity)
    if given.relation:
        facts = facts[graph.relation[facts] == closest_relation(graph, given.relation)]
    if given.during:
        start, end = period_of(given.during)
        began = graph.latest_start[facts] <= min(end.last, FAR - 1)
        facts = facts[began & (graph.earliest_end[facts] >= start.first)]
    latest_first = facts[::-1].tolist()
    return Finding.citing(graph, latest_first, entity=graph.labels[entity], total=len(facts))


def run_plan(graph: Graph, given: Planning) -> Finding:
    def lookup(subject: str, relation: str, object_: str, **rest: Any) -> Plan:
        if not (subject or object_):
            raise HarnessError("Give a subject or an object.")
        one, other = (closest_entity(graph, name) if name else None for name in (subject, object_))
        return Plan(one, closest_relation(graph, relation), other, **rest)

    anchor: Period | Plan | None = period_of(given.date) if given.date else None
    names = given.anchor_subject, given.anchor_relation, given.anchor_object
    if any(names):
        if anchor:
            raise HarnessError("Give a date or an anchor fact, and not both.")
        anchor = lookup(names[0], names[1] or given.relation, names[2], answer="start")
    how = {"answer": given.answer, "when": anchor and When(given.when, anchor), "pick": given.pick}
    plan = lookup(given.subject, given.relation, given.object, **how)
    result = execute(graph, plan)
    answers = [label(graph, answer) for answer in result.answers]
    facts = [*result.facts[:1], *result.support, *result.facts[1:]]
    return Finding.citing(graph, facts, answers=answers, plan=describe(graph, plan))


def period_of(text: str) -> Period:
    if ambiguous_date(text) or len(found := find_periods(text)) != 1:
        raise HarnessError(f"{text!r} is not one clear date or range. Write dates as YYYY-MM-DD.")
    return found[0].period
