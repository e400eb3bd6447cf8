"""A benchmark with invented names and shifted dates: the same reasoning, and nothing to recall.

Names are replaced word by word, so "Obama" still stands for "Barack Obama", and "the government
of Iraq" for "Government (Iraq)".
"""

import random
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from tkg.benchmarks.benchmark import Benchmark
from tkg.benchmarks.storage import StoredBenchmark
from tkg.core.examples import Example
from tkg.graph.graph import Graph
from tkg.graph.names import normalise, words_of
from tkg.graph.plans.plan import Plan
from tkg.graph.times import FAR, Period, Time

YEARS, _DAYS = 400, 146_097  # the calendar repeats after these, leap days and weekdays too

_NUMBER = re.compile(r"(?<!\d)(?:[1-8]\d{3}|[1-9]\d\d)(?!\d)")
_CENTURY = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)(?=[ -]century\b)", re.IGNORECASE)
_PLAIN_WORDS = """
    a an the of in on at to for and or by with from as s i who whom whose what which when where
    before after during while first last january february march april may june july august
    september october november december jan feb mar apr jun jul aug sep sept oct nov dec
"""
_PLAIN = set(_PLAIN_WORDS.split())
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def disguised(plain: StoredBenchmark) -> Benchmark:
    graph = plain.graph
    cipher = Cipher(graph, [e.text for part in plain.splits.values() for e in part])
    columns = graph.columns.copy()
    columns[:2] += _DAYS * (np.abs(columns[:2]) < FAR)
    keys = [f"E{entity}" for entity in range(len(graph.keys))]
    hidden = Graph(keys, list(map(cipher.apply, graph.labels)), graph.relations, columns)
    splits = {
        name: [_example(example, cipher) for example in part if cipher.covers(example.text)]
        for name, part in plain.splits.items()
    }
    notes = [*plain.card.notes, f"Names are invented, and every date is {YEARS} years later."]
    if dropped := len(plain.splits["test"]) - len(splits["test"]):
        notes.append(
            f"{dropped:,} test questions were left out: they name something in a word that the "
            "graph lacks, such as “Danish”, which cannot be disguised consistently."
        )
    return Benchmark(hidden, splits, plain.card.version, notes=notes)


class Cipher:
    def __init__(self, graph: Graph, questions: list[str]) -> None:
        self._common = _common_words(graph, questions)
        words = {word for label in graph.labels for word in normalise(label).split()}
        rng, taken = random.Random(0), words | self._common
        self._invented: dict[str, str] = {}
        for word in sorted(words - self._common):
            if not word[0].isdigit():
                syllables = 2
                while (new := "".join(rng.choices(_SYLLABLES, k=syllables)) + "x") in taken:
                    syllables += 1
                self._invented[word] = new
                taken.add(new)

    def covers(self, text: str) -> bool:
        return all(
            word in self._invented or word in self._common or not text[begin].isupper()
            for word, begin, _ in words_of(text)
        )

    def apply(self, text: str) -> str:
        for word, begin, stop in reversed(words_of(text)):
            if new := self._invented.get(word):
                text = text[:begin] + (new if text[begin].islower() else new.title()) + text[stop:]
        text = _CENTURY.sub(lambda match: f"{int(match[1]) + YEARS // 100}th", text)
        return _NUMBER.sub(lambda match: str(int(match[0]) + YEARS), text)


def _common_words(graph: Graph, questions: Iterable[str]) -> set[str]:
    """Words that the questions mostly write in lower case, and those that only open a question."""
    lead: Counter[str] = Counter()  # of lower case over capitals
    openers = set()
    for text in questions:
        # Inside a longer name, any word has a capital.
        names = [m for m in graph.names.longest_matches(text) if " " in text[m.begin : m.stop]]
        for place, (word, begin, _) in enumerate(words_of(text)):
            if any(match.begin <= begin < match.stop for match in names):
                continue
            if place:
                lead[word] += 1 if text[begin].islower() else -1
            elif word not in graph.names.entities:
                openers.add(word)
    of_relations = {word for name in graph.relations for word in normalise(name).split()}
    usual = {word for word, margin in lead.items() if margin > 0}
    return _PLAIN | of_relations | usual | {word for word in openers if lead[word] >= 0}


def _example(example: Example, cipher: Cipher) -> Example:
    return replace(
        example,
        text=cipher.apply(example.text),
        answers=tuple(map(_shifted, example.answers)),
        plan=_shifted(example.plan),
        outside_answers=tuple(map(cipher.apply, example.outside_answers)),
    )


def _shifted(part: Any) -> Any:
    """A time, or any part of a plan, with its dates moved."""
    if isinstance(part, Time):
        return part._replace(year=part.year + YEARS)
    if isinstance(part, Period):
        return Period(*map(_shifted, part))
    if isinstance(part, Plan):
        when = part.when and replace(part.when, anchor=_shifted(part.when.anchor))
        return replace(
            part, subject=_shifted(part.subject), object=_shifted(part.object), when=when
        )
    return part
