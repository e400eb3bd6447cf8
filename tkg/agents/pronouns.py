"""Puts names in the place of pronouns that point back to an earlier turn."""

import re
from typing import NamedTuple

from tkg.core.nn.encoder import embed
from tkg.graph.times import Bound, Time
from tkg.retrievers.settings import MINI_LM

_HE_AND_SHE = "he, a man, Mr John Smith", "she, a woman, Mrs Mary Smith"
_PRONOUN = re.compile(
    r"\b(?:(?P<person>he|she|him|his|her)|they|them|their|its?|there"
    r"|th(?:at|is) (?:team|club|country|city|place|award|prize|position|office|post|party|group"
    r"|company|school|university|organi[sz]ation|(?P<human>person|man|woman|player)))\b",
    re.IGNORECASE,
)
_THAT_TIME = re.compile(
    r"\b(?:(?P<order>before|after) (?:that|this)|(?:back )?then|at (?:that|the) time)(?=\W*$|,)",
    re.IGNORECASE,
)
# After these "her" is an object, and otherwise it owns what follows.
_AFTER_OBJECT = re.compile(
    r"\W*$|\s+(?:in|on|at|to|as|for|before|after|during|first|last)\W*(?:\d|$|the|[A-Z])|\s+(?:in|on|as)\b"
)


class Referents(NamedTuple):
    """Names that were spoken of, likeliest first."""

    people: list[str]
    things: list[str]


def readings(message: str, referents: Referents, first_name_at: int) -> list[tuple[str, str]]:
    """The message with each name that its pronoun may stand for, and that name.

    A pronoun after a name in the same message is taken to mean that name, unless it is an object:
    "who beat Obama when he ran" stays, and "when did Obama meet him" does not.
    """
    for match in _PRONOUN.finditer(message):
        word = match[0].lower()
        is_object = (
            word in ("him", "them", "it", "there") or " " in word or _is_object(message, match)
        )
        is_dummy = word == "there" and re.search(
            r"(?i)\b(?:is|was|were|are) $", message[: match.start()]
        )
        if (match.start() < first_name_at or is_object) and not is_dummy:
            owns = word in ("his", "their", "its") or (word == "her" and not is_object)
            form = "{}'s" if owns else "in {}" if word == "there" else "{}"
            names = referents.people if match["person"] or match["human"] else referents.things
            names = _likeliest_first(names, word) if match["person"] else names
            before, after = message[: match.start()], message[match.end() :]
            return [(before + form.format(n) + after, n) for n in names if n not in message]
    return []


def with_dates(message: str, start: Bound, end: Bound, asked: Time | None) -> str:
    """Puts the last answer's dates in the place of "before that", "after that" and "back then"."""
    times = {
        "before": start,
        "after": end if isinstance(end, Time) else start,
        "in": asked or start,
    }

    def dated(match: re.Match[str]) -> str:
        word = (match["order"] or "in").lower()
        return f"{word} {times[word]}" if isinstance(times[word], Time) else match[0]

    return _THAT_TIME.sub(dated, message)


def is_personal(message: str) -> bool:
    return any(match["person"] for match in _PRONOUN.finditer(message))


def _likeliest_first(names: list[str], pronoun: str) -> list[str]:
    """A name that reads clearly as "he" is a poor guess for "she". The graph does not say."""
    he, she, *vectors = embed(MINI_LM, [*_HE_AND_SHE, *names])
    towards = she - he if pronoun in ("she", "her") else he - she
    unfit = {name for name, vector in zip(names, vectors, strict=True) if vector @ towards < -0.1}
    return sorted(names, key=unfit.__contains__)


def _is_object(message: str, match: re.Match[str]) -> bool:
    return match[0].lower() == "her" and bool(_AFTER_OBJECT.match(message, match.end()))
