"""Refers to an entity: by name, by pronoun, or by describing it with a dated fact."""

import random
from collections.abc import Sequence

from tkg.benchmarks.mul2q.grammar import Noun, in_time, spell_time, statement
from tkg.benchmarks.mul2q.phrases import RelationPhrases, Role, phrase_book, seen_verb
from tkg.graph.graph import OTHER_SIDE, Graph, Side
from tkg.graph.plans.plan import Plan
from tkg.graph.times import Period


class Nouns:
    def __init__(
        self, graph: Graph, phrases: Sequence[RelationPhrases], rng: random.Random
    ) -> None:
        self.graph, self.phrases, self.rng = graph, phrases, rng
        # The graph has no types, so an entity's relations tell "they" from "it".
        self.people: set[int] = set()
        self.things: set[int] = set()
        for relation, relation_phrases in enumerate(phrases):
            for side in OTHER_SIDE:
                if (person := relation_phrases.role(side).person) is not None:
                    entities = graph.side(side)[graph.relation == relation]
                    (self.people if person else self.things).update(entities.tolist())

    def has_pronoun(self, entity: int) -> bool:
        return entity in self.people or entity in self.things

    def name(self, entity: int, role: Role) -> Noun:
        label = self.graph.labels[entity]
        if role.person is not False and entity not in self.things:
            return Noun(label, label)
        return Noun(phrase_book().with_article(label, role), label)

    def pronoun(self, entity: int, phrases: RelationPhrases, side: Side) -> Noun | None:
        role = phrases.role(side)
        if role.pronoun is None:
            return None
        if not phrases.is_agent(side):
            return Noun(role.pronoun, place=role.place)
        return Noun("it" if entity in self.things and entity not in self.people else "they")

    def description(self, hop: Plan) -> Noun:
        """As in "the team that Thierry Henry played for in 2004"."""
        side: Side = "subject" if hop.answer == "object" else "object"
        phrases = self.phrases[hop.relation]
        assert hop.when and isinstance(hop.when.anchor, Period)
        time = hop.when.anchor.start
        name = self.name(getattr(hop, side), phrases.role(side))
        wanted = phrases.role(OTHER_SIDE[side])
        if wanted.descriptions:
            description = self.rng.choice(wanted.descriptions)
            return Noun(description.format(name=name.text, time=spell_time(time)))
        noun, verb = self.rng.choice(wanted.nouns), seen_verb(phrases.holds, self.rng)
        if phrases.is_agent(side):
            return Noun(f"the {noun} that {statement(name, verb, None)} {in_time(time)}")
        who = Noun(f"the {noun} {'who' if wanted.person else 'that'}")
        return Noun(f"{statement(who, verb, name)} {in_time(time)}")
