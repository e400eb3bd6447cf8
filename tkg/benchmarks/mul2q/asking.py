"""The main clause of a question: what it asks about the one entity that it is given."""

import random
from dataclasses import dataclass

from tkg.benchmarks.mul2q.grammar import Noun, complement, inverted, statement
from tkg.benchmarks.mul2q.phrases import RelationPhrases, Verb, indefinite, seen_verb
from tkg.graph.graph import OTHER_SIDE, Side

CLAUSE_GAP = "\0"  # where the time clause goes, if not at the end of the main clause


@dataclass
class Asking:
    phrases: RelationPhrases
    side: Side  # where the given entity stands
    given: Noun
    verb: Verb
    rng: random.Random

    def __post_init__(self) -> None:
        self.wanted = self.phrases.role(OTHER_SIDE[self.side])
        self.noun = self.rng.choice(self.wanted.nouns or [""])
        self.given_acts = self.phrases.is_agent(self.side)
        self.is_person = self.wanted.person is not False
        self.says_who = self.is_person and (self.noun in ("", "person") or self.rng.random() < 0.6)

    def which(self, *, other: bool = False) -> str:
        """As in "which other team did X play for"."""
        if self.says_who:
            which = "who else" if other else "who"
        else:
            which = f"{self.rng.choice(['which', 'what'])} {'other' if other else ''} {self.noun}"
        if self.given_acts:
            return f"{which} {inverted(self.given, self.verb, None)}"
        return statement(Noun(which), self.verb, self.given)

    def nth(self, nth: str) -> str:
        """As in "who was the next player to play for X"."""
        verb, noun, choose = self.verb, self.noun, self.rng.choice
        which = "who" if self.is_person else choose(["which", "what"])
        if not self.given_acts:
            return f"{which} was the {nth} {noun} to {verb.base} {complement(verb, self.given)}"
        if nth != "first" and verb.base != "be" and self.rng.random() < 0.4:
            which = "who" if self.says_who else f"which {noun}"
            return f"{which} {inverted(self.given, verb, None, nth)}"
        that = choose(["that", ""])
        return f"{which} was the {nth} {noun} {that} {statement(self.given, verb, None)}"

    def time_of(self, other: Noun | None = None, adverb: str = "") -> str:
        """What follows "when", as in "did X first join a team"."""
        other = other or Noun("someone" if self.noun in ("", "person") else indefinite(self.noun))
        agent, patient = (self.given, other) if self.given_acts else (other, self.given)
        return inverted(agent, self.verb, patient, adverb)

    def time_of_holder(self, given_again: Noun) -> str:
        """What follows "when", as in "did X join the team they played for"."""
        holds, noun = seen_verb(self.phrases.holds, self.rng), self.noun or "member"
        if self.given_acts:
            held = Noun(f"the {noun} {statement(given_again, holds, None)}")
            return inverted(self.given, self.verb, held)
        holder = Noun(f"the {noun} {'who' if self.wanted.person else 'that'}")
        holder = Noun(statement(holder, holds, self.given) + CLAUSE_GAP)
        return inverted(holder, self.verb, given_again)
