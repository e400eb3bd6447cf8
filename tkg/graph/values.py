"""Answers that are neither an entity nor a time: a count, a length of time, or yes or no."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from tkg.graph.numbers import NUMBER, number_of

ValueType = Literal["count", "duration", "boolean"]
Unit = Literal["year", "month", "week", "day"]

# In months, or else in days: neither is a fixed number of the other.
_MONTHS = {"century": 1200, "centuries": 1200, "decade": 120, "year": 12, "yr": 12, "month": 1}
_MINUTES = {"week": 10_080, "day": 1_440, "hour": 60, "minute": 1}
_UNIT = "|".join([*_MONTHS, *_MINUTES])
_FILLER = r"(?:(?:full|whole|calendar|consecutive|straight|more|long) )?"
_PART = rf"({NUMBER}|\bhalf an?|\ban?)[ -]?{_FILLER}({_UNIT})s?\b( and a half)?"
_AMOUNT = re.compile(
    rf"{_PART}(?:,? (?:and )?{_PART})*|(?P<bare>{NUMBER})\b(?P<noun> (?:\w{{3,}}s|time|k?m|ft)\b)?",
    re.IGNORECASE,
)
_YES = "yes", "true", "yep", "yeah", "yup", "correct", "indeed", "affirmative"
_NO = "no", "false", "nope", "nah", "incorrect", "negative"
VERDICTS = "|".join([*_YES, *_NO])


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


def boolean(text: str, *, is_asked: bool = False) -> Value | None:
    """Where yes or no `is_asked` for, also Y and N, and 1 and 0."""
    word = text.strip().lower()
    if word in _YES or (is_asked and word in ("y", "t", "1")):
        return Value("boolean", "yes")
    is_no = word in _NO or (is_asked and word in ("n", "f", "0"))
    return Value("boolean", "no") if is_no else None


def amounts_in(text: str, unit: Unit | None = None) -> Iterator[Amount]:
    """The counts and lengths in a text. With a `unit`, a number of nothing else is so many."""
    for match in _AMOUNT.finditer(text):
        if not match["bare"]:
            value = _duration([_part(*part) for part in re.findall(_PART, match[0], re.I)])
        elif unit and not match["noun"]:
            value = _duration([(number_of(match["bare"]), unit)])
        else:
            value = Value("count", _spelled(number_of(match["bare"])))
        yield Amount(*match.span(), value)


def amount(text: str, unit: Unit | None = None) -> Value | None:
    """Likewise, for a text that is nothing else."""
    first = next(amounts_in(text, unit), None)
    return first.value if first and (first.begin, first.stop) == (0, len(text)) else None


def _part(number: str, unit: str, half: str) -> tuple[Decimal, str]:
    return number_of(number) + Decimal("0.5") * bool(half), unit.lower()


def _duration(parts: list[tuple[Decimal, str]]) -> Value:
    months, minutes = (
        sum((n * sizes.get(unit, 0) for n, unit in parts), Decimal())
        for sizes in (_MONTHS, _MINUTES)
    )
    small = next(
        ((size, u) for u, size in list(_MINUTES.items())[1:] if not minutes % size), (1, "minute")
    )
    counted = [
        (months, "month") if months % 12 else (months / 12, "year"),
        (minutes / small[0], small[1]),
    ]
    words = [f"{_spelled(n)} {unit}{'s' * (n != 1)}" for n, unit in counted if n]
    return Value("duration", " ".join(words) or "0 days")


def _spelled(number: Decimal) -> str:
    return f"{number.normalize():f}"
