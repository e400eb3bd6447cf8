"""Puts an English training question more casually. Its names are single marks, and stay."""

import random
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tkg.benchmarks.mul2q.phrases import parse_verb
from tkg.configs import read_yaml

NAME_MARKS = "\ue000\ue001\ue002"  # private-use letters

_SENTENCE_CHANCE, _PHRASE_CHANCE = 0.4, 0.6


class Paraphrases(NamedTuple):
    sentences: list[tuple[re.Pattern[str], list[str]]]
    phrases: dict[str, list[str]]
    any_phrase: re.Pattern[str]
    openings: list[str]
    fillers: frozenset[str]


def paraphrased(text: str, rng: random.Random) -> str:
    book, text = paraphrases(), text.removesuffix("?")
    for pattern, replacements in book.sentences:
        if pattern.search(text) and rng.random() < _SENTENCE_CHANCE:
            text = pattern.sub(rng.choice(replacements), text, 1)

    def replaced(match: re.Match[str]) -> str:
        is_kept = rng.random() > _PHRASE_CHANCE
        return match[0] if is_kept else rng.choice(book.phrases[match[0].lower()])

    words, way = book.any_phrase.sub(replaced, text).split(), rng.random()
    if way < 0.1:
        words = [word for word in words if word.lower() not in book.fillers or rng.random() < 0.2]
    opening = rng.choice(book.openings) if way > 0.85 else ""
    return opening + " ".join(words) + "?" * (rng.random() < 0.7)


@cache
def paraphrases() -> Paraphrases:
    book = read_yaml(Path(__file__).with_name("paraphrases.yaml"))
    phrases: dict[str, list[str]] = {}
    for formal, casual in book["verbs"].items():
        for verb in formal.split(", "):
            by_tense = zip(*map(tenses, casual), strict=True)
            phrases |= zip(tenses(verb), map(list, by_tense), strict=True)
    for formal, casual in book["words"].items():
        phrases |= dict.fromkeys(formal.split(", "), casual)
    longest_first = "|".join(sorted(phrases, key=len, reverse=True))
    sentences = [
        (re.compile(_with_marks(pattern), re.IGNORECASE), replacements)
        for pattern, replacements in book["sentences"].items()
    ]
    any_phrase = re.compile(rf"\b(?:{longest_first})\b", re.IGNORECASE | re.ASCII)
    return Paraphrases(sentences, phrases, any_phrase, book["openings"], frozenset(book["fillers"]))


def tenses(phrase: str) -> list[str]:
    verb = parse_verb(phrase)
    forms = verb.base, verb.past(), verb.participle()
    return [f"{form} {verb.stranded}".strip() for form in forms]


def _with_marks(pattern: str) -> str:
    inside_class = pattern.replace("@]", f"{NAME_MARKS}]")
    return inside_class.replace("@", f"[{NAME_MARKS}]")
