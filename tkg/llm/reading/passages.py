"""Which part of a reply gives its answer."""

import json
import re
import unicodedata
from contextlib import suppress

_DAYS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
    "sixteenth",
    "seventeenth",
    "eighteenth",
    "nineteenth",
    "twentieth",
]
_DAY_NUMBERS = {word: n for n, word in enumerate(_DAYS, start=1)} | {"thirtieth": 30}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY_IN_WORDS = re.compile(
    rf"(?i)\b(twenty|thirty)?[ -]?\b({'|'.join(_DAY_NUMBERS)})(?: day)?(?= of {_MONTH}|,? \d{{4}})"
)
_PLAIN = str.maketrans(dict.fromkeys("\u2010\u2011\u2012", "-") | {"’": "'", "\u200b": ""})

_BOXED = re.compile(r"\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}|<answer>(.*?)(?:</answer>|$)", re.DOTALL)
_MARKED = re.compile(
    r"(?i)(?:\b(?P<final>final )?answers?\b[*_ ]*(?:\(\w+\) ?)?(?::|=|\n|is\b|are\b|would be\b)"
    r"|答案[是为:]|答え[は:]|r[ée]ponse ?:|antwort:|respuesta:|ответ:)[*_:\s]*"
)
_LIST_ITEM = r"[ \t]*(?:[-*•]|\d+[.)]) .*"
_LINE_OR_LIST = re.compile(rf"{_LIST_ITEM}(?:\n+{_LIST_ITEM})*|.*")
_CORRECTION = re.compile(
    r"(?i)(?:^|(?<=[.!?…,—–\n-]))[\s*_(]*"
    r"(?:(?:no,? |oh,? |hmm,? )?wait\b|actually,|correction\b|sorry,|i mean\b|scratch that"
    r"|on second thought|let me correct|my mistake|i stand corrected)"
)
_CONCLUSION = re.compile(
    r"(?i)(?:^|(?<=[.!?,;:—–\n]))[\s*_]*(?:and )?"
    r"(?:so|therefore|thus|hence|in (?:short|conclusion|summary|total)|conclusion"
    r"|(?:that|this|which) (?:means|makes|leaves|gives))\b"
    r"|\btherefore\b|\btotal(?: of| is| was|l?ing|:)|[→⇒=]"
)
_BOLD = re.compile(r"\*\*(?![^*]*:\*\*)([^*\n]+)\*\*(?!:)")
_TURNS = 8  # the last corrections and conclusions that are tried


def plain(reply: str) -> str:
    """With ordinary spaces, hyphens and digits, and days of the month as numbers."""

    def day(match: re.Match[str]) -> str:
        tens = {"twenty": 20, "thirty": 30}.get((match[1] or "").lower(), 0)
        return f" {tens + _DAY_NUMBERS[match[2].lower()]}th"

    text = unicodedata.normalize("NFKC", reply).translate(_PLAIN)
    text = re.sub(r"(?<=\d-\d\d)T(?=\d\d:)", " at ", text)
    text = _DAY_IN_WORDS.sub(day, text) if re.search(rf"(?i)\b{_MONTH}\b", text) else text
    return re.sub(r"[^\S\n]+", " ", re.sub(r"(?<= )the(?= +\d\d?th,? \d{4})", "", text)).strip()


def declared(reply: str) -> str | None:
    """What the reply itself marks as its answer. Of several, the last stands."""
    if boxed := _BOXED.findall(reply):
        text = re.sub(r"\\(?:text\w*|math\w+)|[{}$]|\\[,;!]|\\(?= )", " ", "".join(boxed[-1]))
        return " ".join(text.split())
    if (listed := _in_json(reply)) is not None:
        return listed
    marks = [m for m in _MARKED.finditer(reply) if not re.match(r"(?i)not\b", reply[m.end() :])]
    if not marks:
        return None
    mark = [*marks, *(m for m in marks if m["final"])][-1]
    if not mark["final"] and _CORRECTION.search(reply, mark.end()):
        return None
    found = _LINE_OR_LIST.match(reply, mark.end())
    return (found[0] or None) if found else None


def likely_passages(reply: str) -> list[str]:
    """Where a reply that marks no answer gives it, the likeliest first. The last is all of it."""
    turns = [match.end() for words in (_CORRECTION, _CONCLUSION) for match in words.finditer(reply)]
    return [reply[begin:] for begin in sorted({0, *sorted(turns)[-_TURNS:]}, reverse=True)]


def bold_in(passage: str) -> list[str]:
    return _BOLD.findall(passage)


def _in_json(reply: str) -> str | None:
    for start in re.finditer(r"\{", reply[:10_000]):
        with suppress(ValueError, RecursionError):
            found, _ = json.JSONDecoder().raw_decode(reply, start.start())
            keys = [key for key in found if re.search("(?i)answer|result|prediction", key)]
            if keys:
                value = found[max(keys, key=lambda key: "final" in key.lower())]
                items = value if isinstance(value, list) else [value]
                return "\n".join(_text_of(item) for item in items if item is not None)
    return None


def _text_of(item: object) -> str:
    return _text_of(next(iter(item.values()), "")) if isinstance(item, dict) else str(item)
