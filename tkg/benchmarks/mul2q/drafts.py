"""Turns a fact and a way of asking into a plan, and keeps it only if it makes a fair question."""

import random
import re
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tkg.benchmarks.mul2q.phrases import phrase_book
from tkg.graph.graph import EVENT_RELATION, OTHER_SIDE, Graph, Ints, Side
from tkg.graph.names import normalise
from tkg.graph.plans.executor import Result, execute, read_answer
from tkg.graph.plans.plan import Edge, Pick, Plan, Target, When
from tkg.graph.times import Open, Period, Precision, Time

MAX_ANSWERS = 5
# A graph is never complete: across a long gap, its "next" is unlikely to be the world's.
MAX_GAP_DAYS = 12 * 366

Join = Literal["subject", "object", "time"]


class Form(NamedTuple):
    relation: Literal["during", "before", "after"]
    edge: Edge
    answer: Literal["entity", "start", "end"]

    @property
    def names_other_edge(self) -> bool:
        """Joining or leaving is named where the fact itself would give another time."""
        return self[:2] in (("during", "start"), ("during", "end"), ("after", "start"))


# With the weight of each in a pattern's questions: overlap comes first, as in the paper.
FORMS = {
    Form("during", "whole", "entity"): 10,
    Form("during", "start", "entity"): 2,
    Form("during", "end", "entity"): 2,
    Form("during", "whole", "start"): 2,
    Form("during", "whole", "end"): 1,
    Form("before", "start", "entity"): 2,
    Form("after", "end", "entity"): 2,
    Form("after", "start", "entity"): 1,
    Form("before", "start", "end"): 1,
    Form("after", "end", "start"): 1,
}
_PICKS: dict[str, Pick] = {"during": "all", "before": "last", "after": "first"}


class Strand(NamedTuple):
    """The facts of one relation, seen from one side."""

    relation: int
    side: Side


@dataclass(frozen=True, slots=True)
class Draft:
    """A question before it is worded: ask about `pivot` at the time of the `anchor` fact."""

    plan: Plan
    result: Result
    form: Form
    pivot: int
    asked: Strand
    anchor: int
    anchor_side: Side | None  # where the pivot stands in the anchor; None for a world event
    decisive: bool  # ignoring time would admit a wrong answer
    described: tuple[tuple[int, Plan], ...] = ()  # entities given by a hop, not by name

    @property
    def join(self) -> Join:
        return self.asked.side if self.anchor_side else "time"

    @property
    def first_time(self) -> bool:
        """The anchor is the first of several such facts, and the wording must say so."""
        assert self.plan.when and isinstance(self.plan.when.anchor, Plan)
        return self.plan.when.anchor.pick == "first"

    @property
    def hops(self) -> int:
        return 2 + len(self.described)


def lookup_plan(
    entity: int,
    strand: Strand,
    when: When | None = None,
    answer: Target | None = None,
    pick: Pick = "all",
) -> Plan:
    subject, object_ = (entity, None) if strand.side == "subject" else (None, entity)
    return Plan(subject, strand.relation, object_, answer or OTHER_SIDE[strand.side], when, pick)


def ignoring_time(graph: Graph, plan: Plan) -> list[int]:
    """The facts of the plan's lookup, but for its anchor's, with the time constraint ignored."""
    anchor = plan.when and plan.when.anchor
    own = execute(graph, anchor).facts if isinstance(anchor, Plan) else []
    facts = execute(graph, replace(plan, when=None, pick="all")).facts
    return [fact for fact in facts if fact not in own]


class Drafter:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        book = phrase_book()
        self.phrases = [book.phrases(name) for name in graph.relations]
        ids = {normalise(name): i for i, name in enumerate(graph.relations)}
        self.events = ids.get(EVENT_RELATION, -1)
        self.worded = set(ids.values()) - {ids.get(normalise(name)) for name in book.unworded}
        self.worded.discard(self.events)
        self._confusable = [[ids[n] for n in p.confusable if n in ids] for p in self.phrases]
        # Nobody can ask about, or answer with, a bare Wikidata id or a name that others share.
        self.nameable = [
            bool(name := normalise(label))
            and len(graph.names.entities[name]) == 1
            and not re.fullmatch(book.vague, label)
            for label in graph.labels
        ]

    def can_ask(self, entity: int, strand: Strand) -> bool:
        if strand.relation not in self.worded or not self.nameable[entity]:
            return False
        if self.phrases[strand.relation].symmetric and strand.side == "object":
            return False
        others = self._confusable[strand.relation] if strand.side == "object" else []
        return not any(len(self.graph.lookup("object", entity, other)) for other in others)

    def draft(
        self, pivot: int, asked: Strand, anchor: int, anchor_side: Side | None, form: Form
    ) -> Draft | None:
        graph = self.graph
        subject, relation, object_ = graph.columns[2:5, anchor].tolist()
        same_strand = (relation, anchor_side) == asked
        if not self._reads_well(asked, anchor, anchor_side, same_strand, form):
            return None
        # "When X won Y" names one time only if it happened once; else it is "first won".
        stated = graph.lookup("subject", subject, relation)
        repeats = stated[graph.object[stated] == object_]
        if len(repeats) > 1 and (repeats[0] != anchor or not self.phrases[relation].moment):
            return None
        anchor_plan = Plan(
            subject, relation, object_, "start", None, "first" if len(repeats) > 1 else "all"
        )
        target: Target = OTHER_SIDE[asked.side] if form.answer == "entity" else form.answer
        when = When(form.relation, anchor_plan, form.edge)
        plan = lookup_plan(pivot, asked, when, target, _PICKS[form.relation])
        result = execute(graph, plan)
        if result.uncertain or result.support != [anchor]:
            return None
        if not 0 < len(result.answers) <= MAX_ANSWERS:
            return None
        found = graph.side(OTHER_SIDE[asked.side])[result.facts].tolist()
        if not all(self.nameable[e] and e not in (pivot, subject, object_) for e in found):
            return None
        rivals = graph.lookup(asked.side, pivot, asked.relation)
        rivals = rivals[rivals != anchor] if relation == asked.relation else rivals
        if not self._is_clear_cut(result, rivals, asked, anchor, same_strand, form):
            return None
        decisive = any(
            not isinstance(other := read_answer(graph, rival, target), Open)
            and other not in result.answers
            for rival in rivals
        )
        return Draft(plan, result, form, pivot, asked, anchor, anchor_side, decisive)

    def deepen(self, draft: Draft, rng: random.Random) -> Draft | None:
        """One more hop: an entity is described by a dated fact in place of its name."""
        described = [entity for entity, _ in draft.described]
        named = [draft.pivot] if draft.anchor_side is None else self._named_in(draft.anchor)
        rng.shuffle(named)
        for entity in named:
            if entity not in described and (hop := self._describe(entity, draft, rng)):
                plan = _substitute(draft.plan, entity, hop)
                result = execute(self.graph, plan)
                return replace(
                    draft, plan=plan, result=result, described=(*draft.described, (entity, hop))
                )
        return None

    def _named_in(self, fact: int) -> list[int]:
        return [self.graph.subject.item(fact), self.graph.object.item(fact)]

    def _reads_well(
        self, asked: Strand, anchor: int, anchor_side: Side | None, same_strand: bool, form: Form
    ) -> bool:
        graph = self.graph
        start, end = graph.start_of(anchor), graph.end_of(anchor)
        stated = self.phrases[graph.relation.item(anchor)]
        asks_moment = self.phrases[asked.relation].moment
        if not all(self.nameable[entity] for entity in self._named_in(anchor)):
            return False
        if anchor_side and stated.moment and start != end:
            return False
        # Joining and leaving are worth naming only where they differ from the fact itself.
        if form.names_other_edge and (start == end or anchor_side is None or same_strand):
            return False
        if form.relation == "during" and form.answer != "entity" and asks_moment:
            return start != end and form.answer == "start"  # else the question gives the time away
        return True

    def _is_clear_cut(
        self, result: Result, rivals: Ints, asked: Strand, anchor: int, same: bool, form: Form
    ) -> bool:
        """Whether every reasonable reading of the wording gives these answers."""
        graph = self.graph
        start, end = graph.start_of(anchor), graph.end_of(anchor)
        if form.relation == "during":
            if self.phrases[asked.relation].moment:
                return True
            if form.answer != "entity" and len(result.facts) > 1:
                return False  # "the team that X played for when ..." must be one team
            # Nobody calls a successor a contemporary for sharing the year of the handover.
            ends = ((graph.start_of(fact), graph.end_of(fact)) for fact in result.facts)
            is_handover = any(last == start or first == end for first, last in ends)
            return not (same and is_handover and graph.precision < Precision.DAY)
        point = start if form.edge == "start" else end
        assert isinstance(point, Time)
        if ((graph.start[rivals] >= point.first) & (graph.end[rivals] <= point.last)).any():
            return False  # its order against the anchor is not known
        if form.relation == "after":
            gap = int(graph.start[result.facts].min()) - point.last
        else:
            gap = point.first - int(graph.end[result.facts].max())
        # Only a succession may share its boundary with the anchor.
        return (point.first - point.last if same else 1) <= gap <= MAX_GAP_DAYS

    def _describe(self, entity: int, draft: Draft, rng: random.Random) -> Plan | None:
        graph = self.graph
        taken = {*draft.plan.entities, *self._named_in(draft.anchor)}
        for fact in (*draft.result.facts, *draft.result.support):
            taken.update(self._named_in(fact))
        facts = graph.around(entity)
        for i in rng.sample(range(len(facts)), min(len(facts), 8)):
            fact = facts.item(i)
            side: Side = "object" if graph.subject[fact] == entity else "subject"
            other, strand = graph.side(side).item(fact), Strand(graph.relation.item(fact), side)
            start, end = graph.start_of(fact), graph.end_of(fact)
            if other in taken or not self.can_ask(other, strand) or not isinstance(start, Time):
                continue
            phrases = self.phrases[strand.relation]
            one_of_many = phrases.patient.article_for(graph.labels[other]) == "a"
            if not phrases.is_agent(side) and (one_of_many or not phrases.agent.identifies):
                continue
            time = start
            if isinstance(end, Time) and end.year > start.year + 1:  # away from the handovers
                time = Time(rng.randrange(start.year + 1, end.year))
            hop = lookup_plan(other, strand, When("during", Period(time, time)))
            result = execute(graph, hop)
            if result.answers == [entity] and not result.uncertain and time.year >= 100:
                return hop
        return None


def _substitute(plan: Plan, entity: int, hop: Plan) -> Plan:
    when = plan.when
    if when and isinstance(when.anchor, Plan):
        when = replace(when, anchor=_substitute(when.anchor, entity, hop))
    subject, object_ = (hop if slot == entity else slot for slot in (plan.subject, plan.object))
    return replace(plan, subject=subject, object=object_, when=when)
