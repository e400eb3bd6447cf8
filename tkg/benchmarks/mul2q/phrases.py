"""The phrase book: how each relation reads in English, and the grammar to inflect it."""

import random
import re
from functools import cache
from typing import NamedTuple

from pydantic import Field

from tkg.benchmarks.downloads import DATA
from tkg.configs import read_yaml
from tkg.core.protocols import Config
from tkg.graph.graph import Side
from tkg.graph.names import normalise

_OPTIONAL_WORDS = re.compile(r" ?\[([^|\]]*)(\|[^\]]*)?\]$")


class Role(Config):
    nouns: list[str]
    person: bool | None = False  # None: asked for with "who", but may be a film or a country
    place: bool = False  # "at it" and "in it" become "there"
    identifies: bool = False  # an agent that is the only one at a time, so "the one who ..." fits
    pronoun: str | None = "it"  # None repeats the name
    article: str | None = None  # None leaves it to the book's list of definite names
    articles: dict[str, str] = Field(default_factory=dict)  # article → the names that take it
    descriptions: list[str] = Field(default_factory=list)

    def article_for(self, name: str) -> str | None:
        special = (article for article, names in self.articles.items() if re.search(names, name))
        return next(special, self.article)


class RelationPhrases(Config):
    agent: Role
    patient: Role
    holds: list[str]
    starts: list[str] = Field(default_factory=list)
    ends: list[str] = Field(default_factory=list)
    moment: bool = False
    reversed: bool = False
    symmetric: bool = False
    confusable: list[str] = Field(default_factory=list)  # relations that the wording also fits

    def is_agent(self, side: Side) -> bool:
        return (side == "subject") != self.reversed

    def role(self, side: Side) -> Role:
        return self.agent if self.is_agent(side) else self.patient

    def verbs(self, edge: str) -> list[str]:
        return {"start": self.starts, "end": self.ends}.get(edge) or self.holds


class PhraseBook(Config):
    irregular: dict[str, tuple[str, str]]
    definite: str
    generic: RelationPhrases
    inverses: dict[str, str]
    unworded: list[str]
    vague: str
    relations: dict[str, RelationPhrases]
    frames: dict[str, list[str]]
    prepositions: list[str]
    by_name: dict[str, list[str]]

    def phrases(self, relation: str) -> RelationPhrases:
        if known := self.relations.get(normalise(relation)):
            return known
        # Brackets would read as a verb's optional words.
        name = relation.translate(str.maketrans("_[]", " ()"))
        verbs = {
            kind: [verb.replace("{relation}", name) for verb in getattr(self.generic, kind)]
            for kind in ("holds", "starts", "ends")
        }
        return self.generic.model_copy(update=verbs)

    def with_article(self, name: str, role: Role) -> str:
        article = role.article_for(name)
        if article is None:
            article = "the" if role.pronoun and re.search(self.definite, name) else ""
        if not article or name.lower().startswith("the "):
            return name
        return indefinite(name) if article == "a" else f"{article} {name}"


@cache
def phrase_book() -> PhraseBook:
    return PhraseBook(**read_yaml(DATA / "phrases.yaml"))


def indefinite(noun: str) -> str:
    return (
        f"an {noun}" if re.match(r"(?![Uu]ni|[Ee]u|U[A-Z])(?i:hono|[aeiou])", noun) else f"a {noun}"
    )


class Verb(NamedTuple):
    """A verb phrase such as "serve [as|in]", split into the word that inflects and the rest."""

    base: str
    before_name: str
    stranded: str  # the rest when no name follows
    bare_name: bool  # the name after it takes no article

    def past(self, plural: bool = False) -> str:
        if self.base == "be":
            return "were" if plural else "was"
        if self.base in phrase_book().irregular:
            return phrase_book().irregular[self.base][0]
        return re.sub(r"(?<=[^aeiou])y$", "i", self.base).removesuffix("e") + "ed"

    def participle(self) -> str:
        if self.base in phrase_book().irregular:
            return phrase_book().irregular[self.base][1]
        return "being" if self.base == "be" else self.base.removesuffix("e") + "ing"


@cache
def parse_verb(phrase: str) -> Verb:
    optional = _OPTIONAL_WORDS.search(phrase)
    base, _, rest = _OPTIONAL_WORDS.sub("", phrase).partition(" ")
    if not optional:
        return Verb(base, rest, rest, False)
    elsewhere = (optional[2] or "|")[1:]
    return Verb(base, f"{rest} {optional[1]}", f"{rest} {elsewhere}", optional[2] is None)


def seen_verb(verbs: list[str], rng: random.Random) -> Verb:
    """Any verb but the last, which is kept out of training."""
    return parse_verb(rng.choice(verbs[:-1]))
