"""Answers that are neither an entity nor a time: a count, a length of time, or yes or no."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

ValueType = Literal["count", "duration", "boolean"]
Unit = Literal["year", "month", "week", "day"]

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = (
    {word: n for n, word in enumerate(_SMALL.split())}
    | {word: 10 * n for n, word in enumerate(_TENS.split(), start=2)}
    | {"none": 0, "never": 0, "once": 1, "twice": 2, "thrice": 3}
)
_NUMBER = (
    r"(?<![\w.,/-])(?:\d{1,3}(?:,\d{3})+|\d{1,18})(?:\.0+)?(?![.,/-]?\d)"
    rf"|\b(?:{_TENS.replace(' ', '|')})[ -](?:{'|'.join(_SMALL.split()[1:10])})"
    rf"|\b(?:{'|'.join(_WORDS)})"
)
_PART = rf"({_NUMBER}|\ban?)[ -]?(year|yr|month|week|day)s?\b"
_AMOUNT = re.compile(rf"(?:{_PART}(?:,? (?:and )?{_PART})*)|(?:{_NUMBER})\b(?: times?\b)?", re.I)
_BOOLEANS = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}
# Months and days: neither is a fixed number of the other.
_LENGTHS = {"year": (12, 0), "yr": (12, 0), "month": (1, 0), "week": (0, 7), "day": (0, 1)}


@dataclass(frozen=True, slots=True)
class Value:
    type: ValueType
    text: str  # one spelling for each value: "8", "16 years", "yes"

    def __str__(self) -> str:
        return self.text


class Amount(NamedTuple):
    begin: int
    stop: int
    value: Value


def boolean(text: str) -> Value | None:
    word = _BOOLEANS.get(text.strip().lower())
    return Value("boolean", word) if word else None


def amounts_in(text: str, unit: Unit | None = None) -> Iterator[Amount]:
    """The counts and lengths in a text. With a `unit`, a bare number is a length in that unit."""
    for match in _AMOUNT.finditer(text):
        if parts := re.findall(_PART, match[0], re.I):
            value = _duration([(_number(n), its_unit.lower()) for n, its_unit in parts])
        else:
            number = _number(re.sub(r"(?i) times?$", "", match[0]))
            value = _duration([(number, unit)]) if unit else Value("count", str(number))
        yield Amount(*match.span(), value)


def amount(text: str, unit: Unit | None = None) -> Value | None:
    """Likewise, for a text that is nothing else."""
    first = next(amounts_in(text, unit), None)
    return first.value if first and (first.begin, first.stop) == (0, len(text)) else None


def _number(text: str) -> int:
    if text[0].isdigit():
        return int(text.replace(",", "").partition(".")[0])
    return sum(_WORDS.get(word, 1) for word in re.split(r"[ -]", text.lower()))  # "a year"


def _duration(parts: list[tuple[int, str]]) -> Value:
    months, days = (sum(n * _LENGTHS[unit][i] for n, unit in parts) for i in (0, 1))
    counted = [(months, "month") if months % 12 else (months // 12, "year"), (days, "day")]
    words = [f"{n} {unit}{'s' * (n != 1)}" for n, unit in counted if n]
    return Value("duration", " ".join(words) or "0 days")
