"""Reads a message that leans on the one before, such as "and before him?" or "what about 2010?"."""

import re
from typing import Literal, NamedTuple

from tkg.baselines.qa.cues import Order, order_cue, pick_cue
from tkg.graph.names import words_of
from tkg.graph.periods import find_periods
from tkg.graph.plans.plan import Pick
from tkg.graph.times import Period, Precision

# Words that ask for nothing by themselves, and those that only steer the last question.
_LIGHT_WORDS = """
    and but so ok okay then now well also again instead too please thanks what about how who
    whom which where one ones was were is are did does do has had have be been the a an that it
    this those these him her them he she they his their there s came come comes went right just
    directly immediately exactly very time year month week day date in on at of for from to by
    as back happen happened take took place over held hold person guy
    term before prior preceded predecessor previous previously earlier after following
    followed succeeded successor replaced next since later afterwards first earliest last latest
    most recent recently when until till long start started begin began join joined end ended
    finish finished leave left stop stopped step down stay stayed else other others anyone
    anybody anything any more ever all why you know source sources evidence show me facts proof
    based think sure will would tomorrow yesterday during ago much likely predict forecast
    future
"""
_LIGHT = set(_LIGHT_WORDS.split())
_OPENER = re.compile(
    r"\W*(?:ok(?:ay)?\W+)?(?:(?:and |so )?(?:what|how) about|and|same for)\b", re.I
)
_FULL_QUESTION = re.compile(r"\b(?:who|whom|which|where|when|what(?! about)|did|was|will)\b", re.I)
_THEN = re.compile(r"\bafterwards\b|(?<=and )then\W*$|^then (?:who|what)\W*$", re.I)
# "That office" points back, where "which office" asks something new.
_SAME_SEAT = re.compile(r"\b(?:that|this|the) (?:job|post|role|position|office)\b", re.I)
_PREDECESSOR = re.compile(
    r"\bdid (?:he|she|they) (?:succeed|replace|follow|take over from)\b", re.I
)
_OWNED = re.compile(r"\b(?:his|her|their|its) (?!(?:predecessor|successor)\b)\w", re.I)
_WHY = re.compile(r"\b(?:why|know|sources?|evidence|proof|facts|based|sure)\b", re.I)
_WHEN = re.compile(r"\b(?:when|how long|(?:what|which) (?:year|month|day|date))\b", re.I)
_END = re.compile(r"\b(?:until|till|end(?:ed)?|finish\w*|leave|left|stop\w*|step down)\b", re.I)
_ELSE = re.compile(r"\b(?:else|others?|more|all|ever)\b", re.I)
_FUTURE = re.compile(
    r"\b(?:^Will|will|(?i:going to|likely to|expected to|predict|forecast|tomorrow|the future))\b"
)
_SHIFT = re.compile(
    r"\b(?:(?P<the>the )?(?:(?P<ahead>next|following)|previous) (?P<unit>day|week|month|year)"
    r"|(?:the|a|one) (?P<unit2>day|week|month|year) (?:(?P<later>after|later)|before|earlier))\b"
    r"|\btomorrow\b",
    re.I,
)


Asks = Literal["why", "start", "end", "others"]


class Shift(NamedTuple):
    units: int
    unit: Precision
    from_today: bool  # "next year", as opposed to "the next year"


class Cues(NamedTuple):
    rest: str  # what is neither a light word nor a date: a name, or a question of its own
    is_follow_up: bool
    period: Period | None
    shift: Shift | None
    order: Order | None
    pick: Pick | None
    asks: Asks | None
    is_future: bool
    undated: str  # the message without its date


def read_cues(message: str, names: list[tuple[int, int]]) -> Cues:
    """`names` are the spans of the graph's names, whose words are never cues."""
    periods = [
        found
        for found in find_periods(message, names)
        if found.begin or not _opens(message, found.stop)
    ]
    shift = _SHIFT.search(_blanked(message, names))
    dates = [found[:2] for found in periods] + ([shift.span()] if shift else [])
    undated, plain = _blanked(message, dates), _blanked(message, [*dates, *names])
    plain = _reworded(_reworded(plain, _SAME_SEAT, "it"), _PREDECESSOR, "was before")
    weighty = [*names, *((b, s) for word, b, s in words_of(plain) if word not in _LIGHT)]
    rest = message[min(weighty)[0] : max(stop for _, stop in weighty)] if weighty else ""
    is_fragment = not _FULL_QUESTION.search(plain) and bool(
        _OPENER.match(plain) or order_cue(plain)
    )
    asks: Asks | None = None
    if _WHEN.search(plain):
        asks = "end" if _END.search(plain) else "start"
    elif _WHY.search(plain) or _ELSE.search(plain):
        asks = "why" if _WHY.search(plain) else "others"
    return Cues(
        rest,
        not rest or (is_fragment and not _OWNED.search(plain)),
        periods[0].period if periods else None,
        _shift(shift) if shift else None,
        order_cue(_THEN.sub("after", plain)) if not asks or rest else None,
        pick_cue(re.sub(r"(?i)(how long.*)\blast\b", r"\1", plain)),
        asks,
        bool(_FUTURE.search(_blanked(message, names))),
        re.sub(r"(?:\b(?:on|in|by|at|during|for) +)?  +(?=\W|$)", "", undated)
        if dates
        else message,
    )


def as_question(message: str) -> str:
    """A whole question for a fragment such as "and his spouse?"."""
    rest = message[opener.end() :].strip() if (opener := _OPENER.match(message)) else message
    return f"What was {rest}" if _OWNED.match(rest) else message


def _reworded(text: str, pattern: re.Pattern[str], words: str) -> str:
    """With the length kept, so that spans still hold."""
    return pattern.sub(lambda match: words.ljust(len(match[0])), text)


def _opens(message: str, stop: int) -> bool:
    """The first word of "now, who ..." is no date."""
    return message[:stop].lower() == "now" and bool(message[stop:].strip(" ?.!"))


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    for begin, stop in spans:
        text = text[:begin] + " " * (stop - begin) + text[stop:]
    return text


def _shift(match: re.Match[str]) -> Shift:
    unit = (match["unit"] or match["unit2"] or "").lower()
    if not unit:
        return Shift(1, Precision.DAY, True)
    count = (1 if match["ahead"] or match["later"] else -1) * (7 if unit == "week" else 1)
    precision = Precision.DAY if unit == "week" else Precision[unit.upper()]
    return Shift(count, precision, bool(match["ahead"]) and not match["the"])
