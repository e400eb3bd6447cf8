"""Which clause of a reply speaks to the question, where several name a candidate."""

import re

_BREAK = re.compile(
    r"(?i)(?<=\w\w)[.!?](?=\s)|[;\n]|,? (?:but|however|whereas|while)\b|, (?:and|so)\b"
    r"|,(?= (?:he|she|it|they)\b)"
)
_CONTRAST = re.compile(r"(?i),? (?:but|however)\b")
_IDLE = re.compile(
    r"a|an|the|of|in|on|at|to|for|from|by|with|as|and|or|it|he|she|they|his|her|its|their|s|that"
    r"|is|was|were|are|be|been|did|do|does|has|have|had|who|what|which|when|where|how"
)
_SAME = {
    "start": "start began begin begun becam becom join took appoi",
    "end": "end stop left leave step finis resig retir until",
    "first": "first earli",
    "last": "last lates recen",
}
_MEANING = {stem: word for word, stems in _SAME.items() for stem in stems.split()}


def bearing(question: str, text: str, begin: int, stop: int) -> float:
    """How much of the question the clause around a span takes up."""
    breaks = [m for m in _BREAK.finditer(text) if m.end() <= begin or m.start() >= stop]
    opener = next((m for m in reversed(breaks) if m.end() <= begin), None)
    end = next((m.start() for m in breaks if m.start() >= stop), len(text))
    start = opener.end() if opener else 0
    if not (opener or _stems(f"{text[:begin]} {text[stop:end]}")):
        return float("inf")  # the bare answer, and then the reasons
    is_contrast = bool(opener and _CONTRAST.match(opener[0]))
    return len(_stems(text[start:end]) & _stems(question)) + is_contrast / 2


def _stems(text: str) -> set[str]:
    words = (word for word in re.findall(r"\w+", text.lower()) if not _IDLE.fullmatch(word))
    stems = (re.sub(r"(?:p?ed|ing|s)$", "", word)[:5] for word in words)
    return {_MEANING.get(stem, stem) for stem in stems}
