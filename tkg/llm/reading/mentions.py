"""The graph's names in a reply, where they are no part of a longer name."""

import re
from functools import lru_cache

from tkg.graph.graph import Graph
from tkg.graph.names import NameMatch, normalise

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\uac00-\ud7af"  # Thai, kana, and Hangul with its endings
# Capitalised words that are no part of a name that they stand before.
_NO_PART = [
    "the",
    "a",
    "an",
    "in",
    "on",
    "at",
    "it",
    "to",
    "by",
    "for",
    "from",
    "with",
    "and",
    "or",
    "but",
    "when",
    "while",
    "after",
    "before",
    "during",
    "answer",
    "yes",
    "no",
    "both",
    "probably",
    "only",
    "then",
    "so",
    "not",
    "mr",
    "mrs",
    "ms",
    "dr",
    "sir",
    "dame",
    "prof",
    "professor",
    "president",
    "mayor",
    "senator",
    "governor",
    "chancellor",
    "minister",
    "king",
    "queen",
    "coach",
    "captain",
    "ceo",
    "director",
    "general",
    "judge",
]
# These make another name of a name of several words, where most are only a title or an opener.
_MODIFIER = re.compile(
    r"(?i)new|old|north|south|east|west|\w+ern|upper|lower|greater|deputy|vice|acting|shadow"
    r"|assistant|associate|junior|senior|under|royal|national|federal"
)
_WORD_BEFORE = re.compile(r"(?<![\w'])(\w+)( \(| of (?:the )?|[ -])$")
_WORD_AFTER = re.compile(r"(?:[ -]| of (?:the )?)(\w+)")


def with_names_apart(graph: Graph, reply: str) -> str:
    """Some languages join a name to the next word."""
    if not re.search(f"[{_UNSPACED}]", reply):
        return reply
    reply = re.sub(
        rf"(?<=[^\W{_UNSPACED}])(?=[{_UNSPACED}])|(?<=[{_UNSPACED}])(?=[A-Za-z\d])", " ", reply
    )
    return names.sub(r" \g<0> ", reply) if (names := _unspaced_names(graph)) else reply


@lru_cache(maxsize=4)
def _unspaced_names(graph: Graph) -> re.Pattern[str] | None:
    labels = [label for label in graph.labels if re.search(f"[{_UNSPACED}]", label) and label[1:]]
    return re.compile("|".join(map(re.escape, sorted(labels, key=len)[::-1]))) if labels else None


def is_whole_name(graph: Graph, question: str, reply: str, match: NameMatch) -> bool:
    """False inside a longer name that the graph lacks: "Citizen (North Korea)", "York Minster"."""
    written, label = reply[match.begin : match.stop], graph.labels[match.entities[0]]
    if written.islower() and not label.islower() and " " not in written:
        return False  # the word "help", and not the film
    # "Arsenal F.C." may end a sentence too.
    after = None if written.endswith(".") else _WORD_AFTER.match(reply, match.stop)
    if after and after[1][0].isupper() and after[1] != "I":
        return False
    before = _WORD_BEFORE.search(reply[max(0, match.begin - 80) : match.begin])
    if not before or not before[1][0].isupper():
        return True
    word, is_joined = before[1].lower(), before[2] != " "
    if is_joined or _MODIFIER.fullmatch(word):
        return word in ("answer", "both") and is_joined
    return " " in normalise(written) or word in _NO_PART or word in normalise(question).split()
