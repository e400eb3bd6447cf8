"""The few English constructions that questions are made of."""

from collections.abc import Iterable
from typing import NamedTuple

from tkg.benchmarks.mul2q.phrases import Verb
from tkg.graph.times import Precision, Time

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
IN_UNIT = {
    Precision.YEAR: ("in", "year"),
    Precision.MONTH: ("in", "month"),
    Precision.DAY: ("on", "day"),
}


class Noun(NamedTuple):
    """A noun phrase."""

    text: str
    name: str | None = None  # the name without its article, where the phrase is one
    place: bool = False  # a pronoun that "there" can replace

    @property
    def plural(self) -> bool:
        return self.text == "they"


def complement(verb: Verb, patient: Noun | None) -> str:
    """What follows the inflected word. Without a patient, a preposition is left stranded."""
    if patient is None:
        return verb.stranded
    if patient.place and verb.stranded.rpartition(" ")[2] in ("at", "in"):
        return f"{verb.stranded[:-2]} there"
    if patient.name is None:
        return f"{verb.stranded} {patient.text}"
    return f"{verb.before_name} {patient.name if verb.bare_name else patient.text}"


def statement(agent: Noun, verb: Verb, patient: Noun | None, adverb: str = "") -> str:
    """As in "Messi first played for Barcelona"."""
    past = verb.past(agent.plural)
    inflected = f"{past} {adverb}" if verb.base == "be" else f"{adverb} {past}"
    return f"{agent.text} {inflected} {complement(verb, patient)}"


def inverted(agent: Noun, verb: Verb, patient: Noun | None, adverb: str = "") -> str:
    """As in "did Messi first play for Barcelona"."""
    if verb.base == "be":
        return f"{verb.past(agent.plural)} {agent.text} {adverb} {complement(verb, patient)}"
    return f"did {agent.text} {adverb} {verb.base} {complement(verb, patient)}"


def spell_time(time: Time) -> str:
    month = MONTHS[time.month - 1] if time.month else ""
    return f"{time.day or ''} {month} {time.year}".strip()


def in_time(time: Time) -> str:
    return f"{IN_UNIT[time.precision][0]} {spell_time(time)}"


def when_words(answers: Iterable[object]) -> list[str]:
    in_years = all(isinstance(a, Time) and a.precision == Precision.YEAR for a in answers)
    return ["when", "in which year", "in what year"] if in_years else ["when"]


def as_question(words: str) -> str:
    text = " ".join(words.split()).replace(" ,", ",")
    return f"{text[0].upper()}{text[1:]}?"
