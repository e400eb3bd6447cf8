"""Writes a name as people do who know it, or who half remember it."""

import random
import re
from collections.abc import Callable, Sequence

from tkg.graph.names import normalise
from tkg.retrievers.lexicon import MINOR_WORDS
from tkg.retrievers.other_names import respellings

_KEPT = 0.55  # of a shortened name's weight, at least


def shortened(name: str, weight: Callable[[str], float], rng: random.Random) -> str:
    """As in "Stalin", "Flora Tallinn", "Physics Nobel" and "SAG Award". `weight` is a word's."""
    words, way = name.split(), rng.random()
    if way < 0.3 and (others := [other for other, _ in respellings(name)]):
        return rng.choice(others)
    if len(words) < 2:
        return name
    if way < 0.5 and len(words) < 4 and all(word.istitle() for word in words):
        return words[-1]
    if way > 0.85 and (run := re.search(r"[A-Z]\w+(?: [A-Z]\w+){2}", name)):
        initials = "".join(word[0] for word in run[0].split())
        words = name.replace(run[0], initials).split()
    weights = [sum(map(weight, normalise(word).split())) for word in words]
    spare = sum(weights) * (1 - _KEPT)
    for i in sorted(range(len(words)), key=lambda i: weights[i] * rng.uniform(0.7, 1.3)):
        if words[i] not in MINOR_WORDS and weights[i] < spare and rng.random() < 0.7:
            spare, words[i] = spare - weights[i], ""
    kept = [word for word in words if word]
    while len(kept) > 1 and kept[0] in MINOR_WORDS:
        del kept[0]
    while len(kept) > 1 and kept[-1] in MINOR_WORDS:
        del kept[-1]
    short = " ".join(kept)
    if rng.random() < 0.5 and (parts := re.fullmatch(r"(.+?) (of|in|for) (?:the )?(.+)", short)):
        joints = {"of": "'s ", "for": rng.choice([" at the ", " from the "])}
        return parts[3] + rng.choice([" ", joints.get(parts[2], " ")]) + parts[1]
    return short


def garbled(name: str, any_words: Sequence[str], rng: random.Random) -> str:
    """With a word missing, added or mistyped."""
    words = name.split()
    at, way = rng.randrange(len(words)), rng.random()
    if way < 0.3 and len(words) > 1:
        del words[at]
    elif way < 0.45 and len(words) > 1:
        words = rng.choice([words[-1:], words[-1:], words[:1], words[:-1]])
    elif way < 0.75:
        extra = rng.choice([rng.choice(any_words).title(), f"{rng.choice(any_words)[0].upper()}."])
        words.insert(rng.randint(0, len(words)), extra)
    elif len(word := words[at]) > 4 and word.isalpha():
        slip = rng.randrange(1, len(word) - 1)
        words[at] = word[:slip] + word[slip + 1] + word[slip] + word[slip + 2 :]
    return " ".join(words)
