"""What a few plain English words say about a question, whatever the benchmark."""

import re
from collections.abc import Sequence
from typing import Literal

from tkg.graph.plans.plan import Pick

Order = Literal["before", "after"]

_QUESTION_WORD = re.compile(r"\b(?:who|whom|whose|what|which|when|where|how)\b", re.IGNORECASE)
_ORDERS: dict[Order, re.Pattern[str]] = {
    "before": re.compile(
        r"\b(?:before|prior to|preced\w+|predecessor|ahead of|previous\w*|earlier)\b", re.IGNORECASE
    ),
    "after": re.compile(
        r"\b(?:after|follow(?:ing|ed)|succe(?:eded|ssor)|replaced|took over"
        r"|subsequent to|next|since|later|once)\b",
        re.IGNORECASE,
    ),
}
# "Who did X replace" looks the other way from "who replaced X".
_ASKS_PREDECESSOR = re.compile(
    r"\bwhom?(?: did|'d)\b[^,]*\b(?:replace|succeed|take over from)\b"
    r"|\b(?:replaced|succeeded|took over from) whom?\b(?! ?(?:was|had|held)\b)",
    re.IGNORECASE,
)
_PICKS: dict[Pick, re.Pattern[str]] = {
    "first": re.compile(r"\b(?:first|earliest|initial)\b", re.IGNORECASE),
    "last": re.compile(r"\b(?:last|latest|final|most recent(?:ly)?)\b", re.IGNORECASE),
}


def are_english(questions: Sequence[str]) -> bool:
    """Elsewhere, that a cue is absent says nothing."""
    return 2 * sum(bool(_QUESTION_WORD.search(text)) for text in questions) >= len(questions)


def order_cue(question: str) -> Order | None:
    return "before" if _ASKS_PREDECESSOR.search(question) else _only_match(_ORDERS, question)


def pick_cue(question: str) -> Pick | None:
    return _only_match(_PICKS, question)


def _only_match[Cue](patterns: dict[Cue, re.Pattern[str]], text: str) -> Cue | None:
    found = [name for name, pattern in patterns.items() if pattern.search(text)]
    return found[0] if len(found) == 1 else None
