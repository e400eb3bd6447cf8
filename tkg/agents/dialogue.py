"""A conversation without an LLM: the planner reads questions, and follow-ups edit its last plan."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tkg.agents import lookups, pronouns, wording
from tkg.agents.arguments import Listing
from tkg.agents.events import Event, called, concluded, said
from tkg.agents.follow_ups import Cues, as_question, read_cues
from tkg.agents.future import in_past_tense, plan_by_words, times_meant
from tkg.agents.lookups import Finding
from tkg.agents.pronouns import Referents
from tkg.agents.tools import finding_of, forecast_finding
from tkg.agents.topic import Topic
from tkg.agents.workspace import Workspace
from tkg.core.examples import Prediction, Question
from tkg.errors import HarnessError
from tkg.graph.periods import ambiguous_date
from tkg.graph.plans.plan import Plan, Target, When, label
from tkg.graph.plans.text import describe
from tkg.graph.resolver import closest_entity, closest_relation
from tkg.graph.times import Time

_ABOUT = re.compile(
    r"\W*(?:tell me (?:more )?about|(?:show(?: me)? )?(?:the |a )?(?:timeline|history)(?: of| for)?"
    r"|what do you know about) (.+?)[?.!]*$",
    re.IGNORECASE,
)
_SMALL_TALK = re.compile(r"\W*(?:hi|hello|hey|help|thanks|thank you|ok|okay)\W*$", re.IGNORECASE)
_ASKS_WHO = re.compile(r"\bwhom?\b", re.IGNORECASE)
_SURE = 0.6  # the confidence at which a pronoun's likeliest meaning is kept

Turn = Iterator[Event]


class Dialogue:
    def __init__(self, workspace: Workspace, forecaster: str = "ranker") -> None:
        self._workspace, self._forecaster, self._graph = workspace, forecaster, workspace.graph
        self._topic: Topic | None = None
        self._last = Finding({})
        self._referents = Referents([], [])
        self._answers_are_people = False
        self._unclear: tuple[str, dict[str, Any]] | None = None  # a question, and why

    def respond(self, message: str) -> Turn:
        if date := ambiguous_date(message):
            raise HarnessError(f"{date} could be day/month or month/day. Write it as YYYY-MM-DD.")
        message, self._unclear = as_question(self._clarified(message)), None
        names = self._names(message)
        cues = read_cues(message, names)
        if _SMALL_TALK.match(message):
            yield from self._conclude(Finding({}), wording.HELP)
        elif about := _ABOUT.match(message):
            yield from self._tell_about(about[1])
        elif cues.is_follow_up and self._topic:
            yield from self._follow_up(self._topic, cues)
        elif not cues.rest:
            yield from self._conclude(Finding({}), f"That refers to nothing yet. {wording.HELP}")
        else:
            yield from self._new_question(message, cues, names[0][0] if names else len(message))

    def _names(self, text: str) -> list[tuple[int, int]]:
        """An entity may be called "First" or "Time", but not in lower case or at the start."""
        return [
            (begin, stop)
            for begin, stop, _ in self._graph.names.longest_matches(text)
            if " " in text[begin:stop] or (begin and text[begin].isupper())
        ]

    def _new_question(self, message: str, cues: Cues, first_name_at: int) -> Turn:
        period, ahead = times_meant(self._graph, cues, self._topic.date if self._topic else None)
        if ahead:
            message = in_past_tense(cues.undated)
        elif cues.shift and period:
            message = f"{cues.undated.rstrip('?')} in {period.start}?"
        elif self._topic and self._topic.facts:
            _, _, _, start, end = self._graph.fact(self._topic.facts[0])
            message = pronouns.with_dates(message, start, end, self._topic.date)
        options = pronouns.readings(message, self._referents, first_name_at) or [(message, "")]
        planner = self._workspace.answerer("planner")
        tried = zip(options, planner.predict([Question(text) for text, _ in options]), strict=True)
        (text, meant), found = max(
            tried, key=lambda pair: min(_SURE, pair[1].details["confidence"])
        )
        finding = finding_of(self._graph, found)
        yield called("planner", {"question": text}, finding)
        self._answers_are_people = bool(_ASKS_WHO.search(message))
        if ahead and (plan := found.plan or plan_by_words(self._graph, text)):
            yield from self._forecast(plan, ahead)
        elif not found.plan:
            yield from self._decline(text, found, finding, cues)
        else:
            topic = Topic.of(self._graph, found.plan)
            yield from self._answer(topic, finding, meant if pronouns.is_personal(message) else "")

    def _decline(self, question: str, found: Prediction, finding: Finding, cues: Cues) -> Turn:
        # A follow-up must not answer about an older topic as if it were this one.
        self._topic = None
        if cues.period and found.details["reason"] == "no such fact":
            # Nothing held then, but "and in 2010?" should still work.
            undated = Question(read_cues(question, self._names(question)).undated)
            if plan := self._workspace.answerer("planner").predict([undated])[0].plan:
                when = When(cues.order or "during", cues.period)
                self._remember(Topic(replace(plan, when=when), []), [])
        self._unclear = (question, found.details) if "choices" in found.details else None
        yield from self._conclude(finding, found.details["message"])

    def _clarified(self, message: str) -> str:
        """The last question again, if this message picks one of the names that it could mean."""
        if not self._unclear:
            return message
        question, why = self._unclear
        typed = re.sub(r"(?i)^\W*(?:i mean|i meant|the)\b|[?!]", "", message).strip().lower()
        chosen = [choice for choice in why["choices"] if typed and typed in choice.lower()]
        return question.replace(why["phrase"], chosen[0]) if len(chosen) == 1 else message

    def _follow_up(self, topic: Topic, cues: Cues) -> Turn:
        graph, plan = self._graph, topic.plan
        began = graph.start_of(topic.facts[0]) if topic.facts else None
        is_dated = topic.date and (
            topic.forecast_at or (plan.when and plan.when.relation == "during")
        )
        period, ahead = times_meant(
            self._graph, cues, topic.date if is_dated or not isinstance(began, Time) else began
        )
        anchors = topic.facts
        if cues.rest and cues.order and (side := topic.open_side):
            entity = closest_entity(graph, cues.rest)
            anchors = [
                f for f in Topic.of(graph, topic.untimed()).facts if graph.side(side)[f] == entity
            ]
        elif cues.rest:
            plan = self._changed(topic, cues.rest)
        pick = cues.pick or "all"
        if cues.asks == "why":
            yield from self._conclude(self._last, wording.reasons(self._last))
        elif ahead := ahead or (topic.forecast_at if cues.rest and not period else None):
            yield from self._forecast(plan, ahead)
        elif period:
            when = When(cues.order or "during", period)
            yield from self._run(Topic.of(graph, replace(plan, when=when, pick=pick)))
        elif cues.order:
            yield from self._run(
                topic.neighbour(graph, cues.order, anchors[0]) if anchors else Topic(plan, [])
            )
        elif cues.asks in ("start", "end") and not cues.rest:
            yield from self._tell_when(topic, cues)
        elif cues.pick:
            keeps_time = plan.pick != "all" or len(topic.answers(graph)) > 1
            changed = replace(plan, pick=pick, when=plan.when if keeps_time else None)
            yield from self._run(Topic.of(graph, changed))
        elif cues.asks == "others":
            every, given = Topic.of(graph, topic.untimed()), set(topic.answers(graph))
            new = [f for f in every.facts if not given.issuperset(Topic(plan, [f]).answers(graph))]
            yield from self._run(replace(every, facts=new))
        elif cues.rest:
            yield from self._run(Topic.of(graph, plan))
        else:
            yield from self._conclude(self._last, f"I did not follow that. {wording.HELP}")

    def _changed(self, topic: Topic, name: str) -> Plan:
        """The same question about another entity, or else about another relation."""
        try:
            return topic.about(self._graph, closest_entity(self._graph, name))
        except HarnessError:
            with suppress(HarnessError):
                return replace(topic.plan, relation=closest_relation(self._graph, name))
            raise

    def _tell_when(self, topic: Topic, cues: Cues) -> Turn:
        graph = self._graph
        target: Target = "end" if cues.asks == "end" else "start"
        if topic.forecast_at:
            at = str(topic.forecast_at)
            yield from self._conclude(Finding({"answers": [at]}), f"That forecast is for {at}.")
            return
        if cues.pick and topic.facts:  # "when was the last time?" is about the same two entities
            subject, relation, object_ = graph.columns[2:5, topic.facts[0]].tolist()
            yield from self._run(
                Topic.of(graph, Plan(subject, relation, object_, target, None, cues.pick))
            )
            return
        times = [str(time) for time in topic.answers(graph, target)]
        finding = Finding.citing(graph, topic.facts, answers=times)
        yield from self._conclude(finding, wording.spans(graph, topic.facts))

    def _tell_about(self, name: str) -> Turn:
        [(name, _), *_] = pronouns.readings(name, self._referents, len(name)) or [(name, "")]
        finding = lookups.timeline(self._graph, Listing(entity=name[:200]))
        yield called("timeline", {"entity": name}, finding)
        entity = finding.about["entity"]
        self._topic, self._referents = None, Referents([entity], [entity])
        yield from self._conclude(finding, wording.overview(finding))

    def _run(self, topic: Topic) -> Turn:
        graph = self._graph
        answers = [label(graph, answer) for answer in topic.answers(graph)]
        finding = Finding.citing(graph, topic.facts, answers=answers)
        yield called("run_plan", {"plan": describe(graph, topic.plan)}, finding)
        yield from self._answer(topic, finding)

    def _answer(self, topic: Topic, finding: Finding, person: str = "") -> Turn:
        self._remember(topic, finding.about["answers"][:1] if topic.open_side else [], person)
        yield from self._conclude(finding, wording.answer(self._graph, topic, finding))

    def _forecast(self, plan: Plan, at: Time) -> Turn:
        graph, inverse = self._graph, not isinstance(plan.subject, int)
        entity = plan.object if inverse else plan.subject
        if not isinstance(entity, int):
            raise HarnessError("A forecast needs one named entity and a relation.")
        relation = graph.relations[plan.relation]
        reply = self._workspace.forecast(
            self._forecaster, graph.keys[entity], relation, str(at), inverse
        )
        given = {
            "subject": graph.labels[entity],
            "relation": relation,
            "at": str(at),
            "inverse": inverse,
        }
        finding = forecast_finding(reply)
        yield called(self._forecaster, given, finding)
        asked = Plan(entity, plan.relation, None, "object")
        asked = Plan(None, plan.relation, entity, "subject") if inverse else asked
        self._remember(Topic(asked, [], at), reply["answers"][:1])
        yield from self._conclude(finding, wording.forecast(finding))

    def _remember(self, topic: Topic, answers: list[str], person: str = "") -> None:
        """A person is the answer to a "who", unless one was meant already; a thing is the rest."""
        named = [self._graph.labels[entity] for entity in topic.plan.entities]
        people, things = (answers, named) if self._answers_are_people else (named, answers)
        people = [*filter(None, [person]), *people, *things, *self._referents.people]
        things = [*things, *people]
        self._topic = topic
        self._referents = Referents(*(list(dict.fromkeys(names))[:4] for names in (people, things)))

    def _conclude(self, finding: Finding, text: str) -> Turn:
        self._last = finding
        yield said(text)
        yield concluded(finding.about.get("answers", []), finding.evidence)
