"""Words drafts in French or Chinese, from whole phrases that need no inflection."""

import random
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from pydantic import Field

from tkg.benchmarks.downloads import DATA
from tkg.benchmarks.mul2q.drafts import Draft, Drafter
from tkg.benchmarks.mul2q.nouns import Nouns
from tkg.benchmarks.mul2q.wording import Wording
from tkg.benchmarks.mul2q.world import world_events
from tkg.configs import read_yaml
from tkg.core.protocols import Config
from tkg.graph.graph import OTHER_SIDE, Graph, Side
from tkg.graph.names import normalise
from tkg.graph.plans.plan import Plan
from tkg.graph.times import Period, Precision, Time

_SLOT = re.compile(r"\0(\d+)\0")  # holds a name's place while the words around it are tidied


class NounForms(NamedTuple):
    which: str
    some: str
    that: str
    the: str


class Language(Config):
    articles: str = ""
    fronted: list[str] = Field(default_factory=list)
    tidy: dict[str, str] = Field(default_factory=dict)
    dates: tuple[str, str, str]
    unit: tuple[str, str, str]
    when_in_years: list[str]
    when: list[str]
    nouns: dict[str, NounForms]
    generic: list[str]
    relations: dict[str, list[str]]
    clause: str
    subjunctive: str = ""
    first: str
    fronted_clause: str = ""
    time_clause: str
    described_agent: str
    described_patient: str
    adverbs: dict[str, list[str]]
    times: dict[str, list[str]]
    frames: list[str]
    two_part_frames: list[str]


@cache
def language(code: str) -> Language:
    return Language(**read_yaml(DATA / f"phrases-{code}.yaml"))


def relabelled(graph: Graph, code: str, labels: Mapping[str, str]) -> Graph:
    """With the given labels, by key, and the events' own. One that is not unique is not used."""
    events = {
        name: re.sub(f"^(?:{language(code).articles})", "", event.translations[code])
        for name, event in world_events().items()
    }
    new = [
        events.get(old) or labels.get(key) or old
        for key, old in zip(graph.keys, graph.labels, strict=True)
    ]
    uses = Counter(
        name for pair in zip(new, graph.labels, strict=True) for name in set(map(normalise, pair))
    )
    pairs = zip(new, graph.labels, strict=True)
    kept = [
        label if normalise(label) and uses[normalise(label)] == 1 else old for label, old in pairs
    ]
    return replace(graph, labels=kept)


class Translator:
    def __init__(self, drafter: Drafter, named: Graph, code: str, rng: random.Random) -> None:
        """`named` is the drafter's graph, relabelled."""
        self.graph, self.phrases, self.labels = drafter.graph, drafter.phrases, named.labels
        self.code, self.words, self.rng = code, language(code), rng
        self._names: list[str] = []
        nouns = Nouns(self.graph, self.phrases, rng)
        self._things = nouns.things - nouns.people

    def write(self, draft: Draft, *, held_out_verbs: bool) -> Wording:
        words, (relation, side), form = self.words, draft.asked, draft.form
        verbs = self._verbs(relation, form.answer)
        verb = self.rng.choice(verbs if held_out_verbs else verbs[:-1])
        self._names, wanted = [], self._noun(relation, OTHER_SIDE[side])
        # "When did X leave the team that they played for when ..." takes two sentences.
        in_two = form.relation == "during" and form.answer != "entity"
        in_two &= not self.phrases[relation].moment
        frame = self.rng.choice(words.two_part_frames if in_two else words.frames)
        # The part that comes first names the pivot, and the other refers back to it.
        named_in_main = draft.anchor_side is None or frame.index("{main}") < frame.index("{time}")
        again = self._that(draft.pivot, relation, side)
        pivot = self._name(draft, draft.pivot) if named_in_main else again
        same = (self.graph.relation.item(draft.anchor), draft.anchor_side) == draft.asked
        kind = "other" if form.relation == "during" and same else form.relation
        adverb = "" if in_two else self.rng.choice(words.adverbs.get(kind, [""]))
        in_years = all(isinstance(a, Time) and not a.month for a in draft.result.answers)
        when_word, question = self.rng.choice(words.when_in_years if in_years else words.when), ""
        if form.answer == "entity":
            main = self._asking(relation, side, pivot, wanted.which, verb, adverb)
        elif in_two:
            holds = self._seen_verb(relation, "whole")
            main = words.clause.format(**self._parts(relation, side, pivot, wanted.some, holds))
            parts = self._parts(relation, side, again, wanted.that, verb)
            question = _capitalised(words.time_clause.format(when_word=when_word, **parts))
        else:
            parts = self._parts(relation, side, pivot, wanted.some, verb, adverb)
            main = words.time_clause.format(when_word=when_word, **parts)
        time = self._time(draft, named=not named_in_main)
        text = frame.format(main=main, time=time, question=question)
        for pattern, replacement in words.tidy.items():
            text = re.sub(pattern, replacement, text)
        text = _SLOT.sub(lambda slot: self._names[int(slot[1])], _capitalised(text))
        return Wording(text, verb == verbs[-1])

    def _asking(
        self, relation: int, side: Side, pivot: str, which: str, verb: str, adverb: str
    ) -> str:
        words = self.words
        rest, _, preposition = verb.removesuffix(" {}").rpartition(" ")
        if preposition in words.fronted and self.phrases[relation].is_agent(side):
            parts = self._parts(relation, side, pivot, "", rest, adverb)
            return words.fronted_clause.format(which=f"{preposition} {which}", **parts)
        return words.clause.format(**self._parts(relation, side, pivot, which, verb, adverb))

    def _time(self, draft: Draft, *, named: bool) -> str:
        graph, words, form, side = self.graph, self.words, draft.form, draft.anchor_side
        if side is None:
            entity = graph.subject.item(draft.anchor)
            event = world_events().get(graph.labels[entity])
            name = self._slot(event.translations[self.code] if event else self.labels[entity])
            return self.rng.choice(words.times[f"event_{form.relation}"]).format(name=name)
        relation = graph.relation.item(draft.anchor)
        pivot = self._name(draft, draft.pivot) if named else self._that(draft.pivot, relation, side)
        other = self._name(draft, graph.side(OTHER_SIDE[side]).item(draft.anchor))
        parts = self._parts(relation, side, pivot, other, self._seen_verb(relation, form.edge))
        if draft.first_time:
            parts["verb"] = words.first.format(verb=parts["verb"])
        is_point = self.phrases[relation].moment or form.edge != "whole"
        kind = form.relation if form.relation != "during" else "point" if is_point else "span"
        point = (graph.end_of if form.edge == "end" else graph.start_of)(draft.anchor)
        return self.rng.choice(words.times[kind]).format(
            clause=words.clause.format(**parts),
            subjunctive=words.subjunctive.format(**parts),
            unit=words.unit[(point.precision if isinstance(point, Time) else Precision.YEAR) - 1],
        )

    def _parts(
        self, relation: int, side: Side, given: str, other: str, verb: str, adverb: str = ""
    ) -> dict[str, str]:
        """The agent, and the verb with its patient, where `given` stands on `side`."""
        agent, patient = (given, other) if self.phrases[relation].is_agent(side) else (other, given)
        space = " " * (bool(adverb) and " " in self.words.clause)
        return {"agent": agent, "verb": adverb + space + verb.replace("{}", patient)}

    def _name(self, draft: Draft, entity: int) -> str:
        hop = dict(draft.described).get(entity)
        return self._description(hop) if hop else self._slot(self.labels[entity])

    def _description(self, hop: Plan) -> str:
        side: Side = "subject" if hop.answer == "object" else "object"
        assert hop.when and isinstance(hop.when.anchor, Period)
        words, date = self.words, hop.when.anchor.start
        name = self._slot(self.labels[getattr(hop, side)])
        is_patient = self.phrases[hop.relation].is_agent(side)
        return (words.described_patient if is_patient else words.described_agent).format(
            the=self._noun(hop.relation, OTHER_SIDE[side]).the,
            name=name,
            verb=self._seen_verb(hop.relation, "whole").replace("{}", name),
            time=words.dates[date.precision - 1].format(**date._asdict()),
        )

    def _slot(self, name: str) -> str:
        self._names.append(name)
        return f"\0{len(self._names) - 1}\0"

    def _entry(self, relation: int) -> list[str]:
        return self.words.relations.get(
            normalise(self.graph.relations[relation]), self.words.generic
        )

    def _noun(self, relation: int, side: Side) -> NounForms:
        return self.words.nouns[self._entry(relation)[not self.phrases[relation].is_agent(side)]]

    def _that(self, entity: int, relation: int, side: Side) -> str:
        """A prize may go to a city, which is not "this person"."""
        is_thing = self.phrases[relation].role(side).person is None and entity in self._things
        return (self.words.nouns["entity"] if is_thing else self._noun(relation, side)).that

    def _verbs(self, relation: int, edge: str) -> list[str]:
        holds, *edges = self._entry(relation)[2:]
        listed = dict(zip(("start", "end"), edges, strict=False)).get(edge, holds)
        name = self.graph.relations[relation].translate(str.maketrans("_{}", " ()"))
        return [verb.replace("{relation}", name) for verb in listed.split(", ")]

    def _seen_verb(self, relation: int, edge: str) -> str:
        return self.rng.choice(self._verbs(relation, edge)[:-1])


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
