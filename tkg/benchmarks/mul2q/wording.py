"""Words a draft as an English question: a main clause, and a frame that joins it to its anchor."""

import random
import re
from typing import NamedTuple

from tkg.benchmarks.mul2q import grammar
from tkg.benchmarks.mul2q.asking import CLAUSE_GAP, Asking
from tkg.benchmarks.mul2q.drafts import Draft, Drafter
from tkg.benchmarks.mul2q.grammar import Noun, complement, statement
from tkg.benchmarks.mul2q.nouns import Nouns
from tkg.benchmarks.mul2q.phrases import RelationPhrases, parse_verb, phrase_book, seen_verb
from tkg.benchmarks.mul2q.world import world_events
from tkg.graph.graph import OTHER_SIDE, Side
from tkg.graph.times import Time

# Grammatical, but nobody says "in in", "stopping working" or "which coach was the coach".
_CLUMSY = re.compile(
    r"\b(in|at|on) \1\b|\b(?:stopping|starting|beginning|finishing) \w+ing\b"
    r"|\b(student|player|coach|manager|executive)\b [a-z ]{,24}\b\2\b"
)
_TRIES = 8
_ADVERBS = {"during": [""], "before": ["last"], "after": ["first", "next"]}


class Wording(NamedTuple):
    text: str
    unseen: bool  # it uses a verb that no training question has for this relation


class Writer:
    def __init__(self, drafter: Drafter, rng: random.Random) -> None:
        self.graph, self.phrases, self.rng = drafter.graph, drafter.phrases, rng
        self.nouns = Nouns(self.graph, self.phrases, rng)

    def write(self, draft: Draft, *, held_out_verbs: bool) -> Wording:
        verbs = self.phrases[draft.asked.relation].verbs(draft.form.answer)
        for _ in range(_TRIES):
            verb = self.rng.choice(verbs if held_out_verbs else verbs[:-1])
            text = self._compose(draft, verb)
            if not _CLUMSY.search(text):
                break
        return Wording(text, verb == verbs[-1])

    def _compose(self, draft: Draft, verb: str) -> str:
        asked, side, form = self.phrases[draft.asked.relation], draft.asked.side, draft.form
        frame = self.rng.choice(self._frames(draft))
        # The clause that comes first names the pivot, and the other refers back to it.
        named_in_main = frame.startswith("{main}") or "{name}" in frame
        pivot = (self._name if named_in_main else self._pronoun)(draft, draft.pivot, asked, side)
        asking = Asking(asked, side, pivot, parse_verb(verb), self.rng)
        adverb = self.rng.choice(_ADVERBS[form.relation])
        if form.answer == "entity":
            main = asking.nth(adverb) if adverb else asking.which(other=self._same_strand(draft))
        else:
            main = f"{self.rng.choice(grammar.when_words(draft.result.answers))} "
            if adverb or asked.moment:
                main += asking.time_of(adverb=adverb)
            else:
                main += asking.time_of_holder(self._pronoun(draft, draft.pivot, asked, side))
        head, _, tail = main.partition(CLAUSE_GAP)
        text = frame.format(main=head, **self._anchor_parts(draft, named=not named_in_main))
        return grammar.as_question(f"{text} {tail}")

    def _frames(self, draft: Draft) -> list[str]:
        graph, frames, form = self.graph, phrase_book().frames, draft.form
        asked = self.phrases[draft.asked.relation]
        stated = self.phrases[graph.relation.item(draft.anchor)]
        brief = form.edge != "whole" or graph.start_of(draft.anchor) == graph.end_of(draft.anchor)
        asks_as_agent = asked.is_agent(draft.asked.side)
        # In "when did X leave the team they played for when ...", the clause must stay inside.
        nested = form.relation == "during" and form.answer != "entity" and not asked.moment
        if draft.anchor_side is None:
            during = "event_point" if brief else "event_span"
            choices = frames[during if form.relation == "during" else f"name_{form.relation}"]
            return [frame for frame in choices if frame.startswith("{main}") or not nested]
        if form.relation != "during":
            choices = frames[form.relation]
            # "After Obama" and "after Arsenal" are said, but not "after Mayor of London".
            by_title = asks_as_agent and parse_verb(asked.holds[0]).bare_name
            plain = not (draft.described or draft.first_time or by_title)
            if plain and form.answer == "entity" and self._same_strand(draft):
                choices = choices + frames[f"name_{form.relation}"]
        elif brief and asked.moment:
            choices = frames["same_unit"]
        else:
            choices = frames["point" if stated.moment or form.edge != "whole" else "span"]

        states_as_agent = stated.is_agent(draft.anchor_side)
        if not (asks_as_agent and states_as_agent):  # a participle needs a shared subject
            choices = [f for f in choices if "{participle}" not in f and "{state}" not in f]
        elif not self.nouns.has_pronoun(draft.pivot):  # a prize goes to a person or to a film
            choices = [frame for frame in choices if "{clause}" not in frame]
        if asks_as_agent != states_as_agent or nested:  # a later pronoun would be unclear
            choices = [frame for frame in choices if frame.startswith("{main}")]
        return choices

    def _anchor_parts(self, draft: Draft, *, named: bool) -> dict[str, str]:
        """Every way of stating the anchor that a frame may ask for."""
        graph, side = self.graph, draft.anchor_side
        point = (graph.end_of if draft.form.edge == "end" else graph.start_of)(draft.anchor)
        assert isinstance(point, Time)
        preposition, unit = grammar.IN_UNIT[point.precision]
        parts = {
            "in_the_unit": f"{preposition} the {unit}",
            "in_the_same_unit": f"{preposition} the same {unit}",
        }
        if side is None:
            label = graph.labels[graph.subject.item(draft.anchor)]
            event = world_events().get(label)
            return parts | {"name": event.phrase if event else label}
        stated = self.phrases[graph.relation.item(draft.anchor)]
        pivot = (self._name if named else self._pronoun)(draft, draft.pivot, stated, side)
        partner = graph.side(OTHER_SIDE[side]).item(draft.anchor)
        other = self._name(draft, partner, stated, OTHER_SIDE[side])
        agent, patient = (pivot, other) if stated.is_agent(side) else (other, pivot)
        verb = seen_verb(stated.verbs(draft.form.edge), self.rng)
        first, rest = "first" if draft.first_time else "", complement(verb, patient)
        participle = f"{first} {verb.participle()} {rest}"
        return parts | {
            "name": other.text,
            "clause": statement(agent, verb, patient, first),
            "participle": participle,
            "state": rest if verb.base == "be" and not first else participle,
        }

    def _name(self, draft: Draft, entity: int, phrases: RelationPhrases, side: Side) -> Noun:
        if hop := dict(draft.described).get(entity):
            return self.nouns.description(hop)
        return self.nouns.name(entity, phrases.role(side))

    def _pronoun(self, draft: Draft, entity: int, phrases: RelationPhrases, side: Side) -> Noun:
        if pronoun := self.nouns.pronoun(entity, phrases, side):
            return pronoun
        if entity in dict(draft.described):
            return Noun("that entity")
        return self.nouns.name(entity, phrases.role(side))

    def _same_strand(self, draft: Draft) -> bool:
        return (self.graph.relation.item(draft.anchor), draft.anchor_side) == draft.asked
