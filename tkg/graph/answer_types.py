"""Which type of answer a question's English words ask for."""

import re
from typing import Literal, NamedTuple, cast

from tkg.graph.values import Unit, ValueType

AnswerType = Literal["entity", "time"] | ValueType

_ASKS_TIME = re.compile(
    r"\b(?:what|which)(?: exact| specific)? (?:year|month|date|day|time)\b"
    r"|\bwhat(?:'s| is| was) the (?:\w+ )?(?:year|month|date|day|time)\b"
    r"|\bwhen(?:'s| (?:did|was|is|does|will))\b|\bwhen\W*$",
    re.IGNORECASE,
)
_ASKS_ENTITY = re.compile(r"^\W*who\b|, *who\b|\bwhom\b|\bwho\W*$", re.IGNORECASE)
_SPEAKS_OF_TIME = re.compile(
    r"\b(?:when|years?|months?|dates?|days?|period|how long)\b"
    r"|(?<!for the first )(?<!for the last )\btime\b",
    re.IGNORECASE,
)
_ASKS_UNITS = re.compile(
    r"\b(?:how many|number of) (?:\w+ )?(year|month|week|day)s\b|\bin (year|month|week|day)s\W*$",
    re.IGNORECASE,
)
_ASKS_LENGTH = re.compile(
    r"\bhow (?:long|old|much (?:time|longer|later|earlier))\b"
    r"|\bwhat(?:'s| is| was) the (?:\w+ )?(?:duration|length|gap)\b",
    re.IGNORECASE,
)
_ASKS_COUNT = re.compile(
    r"\bhow (?:many|often)\b|^\W*count\b|^# ?of\b"
    r"|^\W*(?:what(?:'s| is| was) )?(?:the )?(?:\w+ )?number of\b",
    re.IGNORECASE,
)
_ASKS_WHETHER = re.compile(
    r"^\W*(?:(?!wh)[^,]*, *)?(?:is|was|are|were|did|does|do|has|have|had|will)(?:n't)? (?!you\b)"
    r"|\b(?:yes or no|true or false|whether)\b"
    r"|, *(?:right|correct|true|(?:is|was|did|does|has)n?'?t? (?:he|she|it|they|that))\W*$",
    re.IGNORECASE,
)


class Expected(NamedTuple):
    """What is known of an answer before it is read."""

    type: AnswerType | None = None  # None: nothing says
    unit: Unit | None = None  # of "how many years"


def expected_by(question: str) -> Expected:
    if match := _ASKS_UNITS.search(question):
        return Expected("duration", cast(Unit, (match[1] or match[2]).lower()))
    if _ASKS_LENGTH.search(question):
        return Expected("duration")
    if _ASKS_COUNT.search(question):
        return Expected("count")
    if asks_time(question):
        return Expected("time")
    if _ASKS_ENTITY.search(question):
        return Expected("entity")
    return Expected("boolean" if _ASKS_WHETHER.search(question) else None)


def asks_time(question: str) -> bool | None:
    """None where the words do not say."""
    if _ASKS_TIME.search(question):
        return True
    if _ASKS_ENTITY.search(question) or not _SPEAKS_OF_TIME.search(question):
        return False
    has_other_question_word = re.search(r"(?i)\b(?:who|what|which|where)\b", question)
    return True if re.match(r"(?i)\W*when\b", question) and not has_other_question_word else None
