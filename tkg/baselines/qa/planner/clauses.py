"""An English question's main clause and time clause, and what their plain words say of a plan."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tkg.baselines.qa.cues import order_cue
from tkg.baselines.qa.planner.reading import ANSWERS, PICKS, TIMINGS, Span, blanked
from tkg.graph.answer_types import asks_time

_OPENS_TIME_CLAUSE = re.compile(
    r"\b(?:when(?! (?:did|was|were|is|does)\b)|while|before|after|prior to|following|during"
    r"|at the time|(?:in|on) the (?:same )?(?:year|month|day))\b"
)
# Only the commonest verbs of beginning and ending: the parser must learn the others.
_ASPECTS = re.compile(
    r"\b(?:(?P<end>le(?:ave|aving|ft)|stop\w*|ceas\w+|end(?:ed|ing)?|finish\w*|quit\w*|los[te]"
    r"|losing|resign\w*|retir\w+|step\w* down)"
    r"|(?P<start>join\w*|start\w*|beg[aiu]n\w*|bec[ao]m\w+|enter\w*|hired|appointed|elected"
    r"|t(?:ak\w+|ook) (?:up|over|office)))\b"
)
_FIRST = re.compile(r"\b(?:first|next|earliest)\b")
_LAST = re.compile(r"\b(?:last|latest|previous|final|most recent)")


class Clauses(NamedTuple):
    main: str  # in lower case, without names
    time: str
    time_span: Span  # in the question

    @classmethod
    def of(cls, text: str, names: Sequence[Span]) -> Clauses:
        text = "".join(letter.lower()[0] for letter in blanked(text, names))  # of the same length
        if not (opening := _OPENS_TIME_CLAUSE.search(text)):
            return cls(text, "", Span(0, 0))
        begin, comma = opening.start(), text.find(",", opening.end())
        stop = comma if comma > 0 else len(text)
        return cls(f"{text[:begin]} {text[stop:]}", text[begin:stop], Span(begin, stop))

    def unlikely(self) -> dict[str, list[float]]:
        """For each small choice, how much the words speak against each option, from 0 to 1."""
        order, wants_time = order_cue(self.time) or "during", asks_time(self.main.strip())
        asked, stated = _aspects(self.main), _aspects(self.time)
        if wants_time and not asked and stated and order == "during":
            asked = [stated.pop()]  # as in "when did the coach during the war resign"
        edge = stated[0] if stated else None
        # "Before" compares with the anchor's start anyway, and "after" with its end.
        edge = "whole" if (order, edge) in (("before", "start"), ("after", "end")) else edge
        pick = "first" if _FIRST.search(self.main) else "last" if _LAST.search(self.main) else "all"
        time = asked[0] if asked else None
        return {
            "timing": [
                1.0 * (order != "during")
                if timing is None
                else (timing.relation != order)
                + (0.6 if edge else 0.3) * (timing.edge != (edge or "whole"))
                + 0.3 * bool(timing.unit)
                for timing in TIMINGS
            ],
            "pick": [(0.5 if pick == "all" else 1.0) * (name != pick) for name in PICKS],
            "answer": [
                1.0 * (wants_time is (name == "entity"))
                + 0.6 * (name != "entity" and time not in (None, name))
                for name in ANSWERS
            ],
        }


def _aspects(clause: str) -> list[str]:
    """`start` or `end` for each verb that says which."""
    return [str(match.lastgroup) for match in _ASPECTS.finditer(clause)]
