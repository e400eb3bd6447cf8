"""Main clauses in everyday English for relations with well-known names."""

import random
from functools import cache
from typing import NamedTuple

from tkg.benchmarks.downloads import DATA
from tkg.benchmarks.mul2q.grammar import Noun, inverted, statement
from tkg.benchmarks.mul2q.phrases import Verb, parse_verb, phrase_book
from tkg.configs import read_yaml
from tkg.graph.graph import OTHER_SIDE, Side
from tkg.graph.names import normalise

_PRONOUNS = ("who", "where")
_OF_PLACE = (" in", " at", " to", " on")


class Sense(NamedTuple):
    """A relation, seen from the entity that a question names."""

    kinds: list[str]  # of the answer
    nouns: list[str]  # what the relation's object is to its subject
    side: Side  # of the named entity, as the nouns go
    does: list[str]  # the named entity's verbs
    done: list[str]  # the answer's

    def ask(self, name: str, nth: str, rng: random.Random) -> str:
        """`nth` is "first", "last" or empty."""
        verbs = [(verb, True) for verb in self.does] + [(verb, False) for verb in self.done]
        # "Whose employer was X" is rarely asked.
        nouns = len(self.nouns) * (1 if self.side == "subject" else 0.3)
        if rng.random() * (nouns + len(verbs)) < nouns:
            patterns = phrase_book().by_name[f"noun_{self.side}"]
            return rng.choice(patterns).format(relation=rng.choice(self.nouns), name=name, nth=nth)
        phrase, name_acts = rng.choice(verbs)
        return _with_verb(Noun(name, name), parse_verb(phrase), name_acts, self.kinds, nth, rng)


def sense_of(relation: str, side: Side) -> Sense | None:
    return _senses().get((_key(relation), side))


def _with_verb(
    name: Noun, verb: Verb, name_acts: bool, kinds: list[str], nth: str, rng: random.Random
) -> str:
    noun, way = rng.choice([kind for kind in kinds if kind not in _PRONOUNS]), rng.random()
    if way < 0.15:
        clause = (name, verb, None) if name_acts else (Noun(""), verb, name)
        return f"{rng.choice(['what was', 'what is the name of'])} the {nth} {noun} that " + (
            statement(*clause)
        )
    which = f"{rng.choice(['which', 'what'])} {noun}"
    if rng.random() < 0.4:
        which = "who" if "who" in kinds else "what"
    if not name_acts:
        return statement(Noun(which), verb, name, nth)
    if "where" in kinds and f" {verb.stranded}".endswith(_OF_PLACE) and rng.random() < 0.4:
        return f"where {inverted(name, verb._replace(stranded=verb.stranded[:-2]), None, nth)}"
    if way < 0.4:
        return statement(name, verb, Noun(which), nth)
    return f"{which} {inverted(name, verb, None, nth)}"


def _key(relation: str) -> str:
    return normalise(relation).replace(" ", "")


@cache
def _senses() -> dict[tuple[str, Side], Sense]:
    senses = {}
    for names, entry in read_yaml(DATA / "thesaurus.yaml").items():
        lists = {field: text.split(", ") for field, text in entry.items()}
        nouns, does, done = (lists.get(field, []) for field in ("nouns", "does", "done"))
        both = (
            Sense(lists["object"], nouns, "subject", does, done),
            Sense(lists["subject"], nouns, "object", done, does),
        )
        for name in names.split(", "):
            for sense in both:
                side = OTHER_SIDE[sense.side] if name.startswith("~") else sense.side
                senses[_key(name), side] = sense
    return senses
