"""Which words of the graph's names a question's word may stand for, and how surely."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from tkg.core.nn.encoder import embed
from tkg.graph.names import normalise, words_of
from tkg.retrievers.vector_index import vector_index

Vectors = NDArray[np.float32]
Aliases = dict[str, dict[str, float]]  # a question's word → name words, with their strengths

MINOR_WORDS = frozenset({"the", "of", "a", "an", "s", "and", "for", "in", "on", "at", "to", "from"})

_NUMBERS = (
    ("1", "i", "one", "first"),
    ("2", "ii", "two", "second"),
    ("3", "iii", "three", "third"),
)
_PLACE = re.compile(r"(?: of | to |\()([A-Z]\w+)")
_BODY = re.compile(r" the ([A-Z]\w+)")
_MIN_PLACE = 2  # names that have a word there
_NEIGHBOURS = 6
_UNRELATED = 0.5  # the cosine of two words that have nothing to do with each other


class Lexicon:
    """Word 0 is padding."""

    def __init__(self, labels: Sequence[str], encoder: str, vectors: Vectors | None = None) -> None:
        self.encoder = encoder
        self.names = [list(dict.fromkeys(w for w, _, _ in words_of(label))) for label in labels]
        counts = Counter(word for name in self.names for word in name)
        self.words = ["", *sorted(counts)]
        self.ids = {word: i for i, word in enumerate(self.words)}
        # A rare word says more about a name than a common one.
        self.weights = np.array(
            [np.log(1 + len(labels) / (counts[w] + 4)) for w in self.words], "f"
        )
        self.weights[[self.ids[word] for word in MINOR_WORDS if word in self.ids]] = 0.3
        self.weights[0] = 0
        self.vectors = embed(encoder, self.words) if vectors is None else vectors
        self._index = vector_index(self.vectors)
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in self.words[1:]:
            self._by_initial[word[0]].append(word)
        self._abbreviations = _abbreviations(labels)
        places = _places(labels)
        self.sorts = np.array([_sort(word, word in places) for word in self.words])
        self.aliases: Aliases = {}
        self._senses: dict[str, tuple[list[int], list[float]]] = {}

    def teach(self, aliases: Aliases) -> None:
        self.aliases, self._senses = aliases, {}

    def weight(self, word: str) -> float:
        if word in MINOR_WORDS:
            return 0.3
        if len(word) == 1:
            return 2.0
        return float(self.weights[self.ids[word]]) if word in self.ids else 5.0

    def sort(self, word: str) -> int:
        """Words of one sort tell siblings apart: "44th" and "45th", "Sweden" and "Norway"."""
        return self.sorts.item(self.ids[word]) if word in self.ids else _sort(word, False)

    def senses(self, word: str) -> tuple[list[int], list[float]]:
        """Word ids and strengths up to 1, for a word that `prepare` has seen."""
        return self._senses[word]

    def prepare(self, words: Iterable[str]) -> None:
        new = [word for word in dict.fromkeys(words) if word not in self._senses]
        if not new:
            return
        unknown = [word for word in new if word not in self.ids]
        embedded = dict(zip(unknown, embed(self.encoder, unknown), strict=True))
        vectors = [embedded[w] if w in embedded else self.vectors[self.ids[w]] for w in new]
        cosines, nearest = self._index.search(np.stack(vectors), _NEIGHBOURS)
        for word, ids, row in zip(new, nearest.tolist(), cosines.tolist(), strict=True):
            similar = {self.words[i]: c for i, c in zip(ids, row, strict=True) if i > 0}
            strengths: dict[str, float] = {}
            for other, strength in self._related(word, similar):
                if other in self.ids and strength > strengths.get(other, 0.2):
                    strengths[other] = strength
            self._senses[word] = [self.ids[other] for other in strengths], list(strengths.values())

    def _expansions(self, word: str) -> list[tuple[str, ...]]:
        plural = self._abbreviations.get(word[:-1], []) if re.fullmatch(r"\w{3,}s", word) else []
        return self._abbreviations.get(word, [] if word in self.ids else plural)

    def _related(self, word: str, similar: dict[str, float]) -> Iterable[tuple[str, float]]:
        yield word, 1.0
        yield from self.aliases.get(word, {}).items()
        for spellings in _NUMBERS:
            yield from ((other, 0.9) for other in spellings if word in spellings)
        if len(word) == 1 and word.isalpha() and word != "s":  # an initial
            yield from ((other, 0.7) for other in self._by_initial.get(word, ()))
            return
        if re.fullmatch(r"\d\d", word):  # "the '66 World Cup"
            yield from ((century + word, 0.8) for century in ("19", "20"))
        if age := re.fullmatch(r"u(\d\d)s?", word):  # "England U21s"
            yield from ((other, 0.95) for other in ("under", age[1]))
        if word in MINOR_WORDS or word[0].isdigit():
            return
        for other in (word + "s", word.removesuffix("s"), word.removesuffix("es")):
            yield other, 0.95 if len(word) > 3 else 0
        for other, cosine in similar.items():
            strength = 0.85 * (cosine - _UNRELATED) / (1 - _UNRELATED)
            # Near in meaning and alike at the start: "Italian" and "Italy", but not "Spain".
            same_stem = word[:3] == other[:3] and len(word) != len(other)
            yield other, min(0.9, strength + 0.35 * (same_stem and cosine > 0.6))
        for rank, expansion in enumerate(self._expansions(word)):
            yield from ((other, 0.85 - 0.1 * rank) for other in expansion)
        if word not in self.ids and len(word) > 3:
            slips = 1 if len(word) < 8 else 2
            choices = self._by_initial.get(word[0], [])
            for other, distance, _ in process.extract(
                word, choices, scorer=OSA.distance, score_cutoff=slips
            ):
                yield other, 1 - 0.12 * distance


def _places(labels: Sequence[str]) -> set[str]:
    """As in "King of Sweden" and "Police (Sweden)". A body also has an article: "the Senate"."""
    text = "\n".join(labels)
    counts = Counter(_PLACE.findall(text)) - Counter(_BODY.findall(text))
    return {normalise(word) for word, count in counts.items() if count >= _MIN_PLACE}


def _sort(word: str, is_place: bool) -> int:
    """1 for a number, 2 for a place, and else 0."""
    return 1 if word[:1].isdigit() or word in ("i", "ii", "iii") else 2 * is_place


def _abbreviations(labels: Sequence[str]) -> dict[str, list[tuple[str, ...]]]:
    """Initials → the commonest runs of capitalised words that have them: "us", "un", "mp"."""
    runs: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for label in labels:
        words = [w for w, at, _ in words_of(label) if label[at].isupper() and w not in MINOR_WORDS]
        for size in range(2, 6):
            for at in range(len(words) - size + 1):
                run = tuple(words[at : at + size])
                stem = "".join(word[0] for word in run[:-1])
                ends = next((n[:2] for n in _NUMBERS if run[-1] == n[1]), run[-1][0])  # "WW2"
                for end in ends:
                    runs[stem + end][run] += 3 if size == len(words) else 1
    return {initials: [run for run, _ in c.most_common(2)] for initials, c in runs.items()}


def learn_aliases(pairs: Iterable[tuple[str, str]]) -> Aliases:
    """From (what a question wrote, the name meant): which words stand in for which."""
    seen: Counter[str] = Counter()
    together: dict[str, Counter[str]] = defaultdict(Counter)
    repeats = Counter(pairs)
    for (written, name), count in repeats.items():
        wrote, meant = ({word for word, _, _ in words_of(text)} for text in (written, name))
        for word in sorted(wrote - MINOR_WORDS):
            seen[word] += min(count, 3)
            if word not in meant:
                for other in sorted(meant - wrote - MINOR_WORDS):
                    together[word][other] += min(count, 3)
    return {
        word: {
            other: min(0.95, (n / (seen[word] + 1)) ** 0.5) for other, n in others.items() if n > 1
        }
        for word, others in together.items()
    }
