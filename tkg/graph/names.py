"""Finding entity names in text, whatever their case, accents and punctuation."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

MAX_NAME_LENGTH = 1_000  # characters
HAN = "\u3400-\u9fff"  # Chinese is written without spaces, so each character counts as a word

_WORD = re.compile(rf"(?:[^\W_{HAN}]|[\u0300-\u036f])+|[{HAN}]")
# Letters with a stroke, and ligatures, have no decomposition in Unicode.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


class NameMatch(NamedTuple):
    begin: int
    stop: int
    entities: tuple[int, ...]  # several where they share the name


@lru_cache(maxsize=1 << 17)
def _fold(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold()).translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_of(text: str) -> list[tuple[str, int, int]]:
    """Each word without case or accents, with where it begins and stops."""
    return [(_fold(word[0]), *word.span()) for word in _WORD.finditer(text)]


def is_han(letter: str) -> bool:
    return HAN[0] <= letter <= HAN[-1]


def normalise(name: str) -> str:
    return " ".join(map(_fold, _WORD.findall(name)))


class NameIndex:
    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = labels
        self.entities: dict[str, list[int]] = defaultdict(list)
        self._prefixes: set[str] = set()
        for entity, label in enumerate(labels):
            name = normalise(label)
            self.entities[name].append(entity)
            while name := name.rpartition(" ")[0]:
                self._prefixes.add(name)

    def named(self, name: str) -> tuple[int, ...]:
        """The entities that a whole name stands for. An exact spelling rules out the others."""
        entities = self.entities.get(normalise(name), [])
        return tuple([entity for entity in entities if self.labels[entity] == name] or entities)

    def matches(self, text: str) -> list[NameMatch]:
        """Every run of words that is a name, overlapping runs too."""
        words = words_of(text)
        found = []
        for i, (_, begin, _) in enumerate(words):
            name = ""
            for j in range(i, len(words)):
                word, _, stop = words[j]
                name = f"{name} {word}" if name else word
                if name in self.entities:
                    found.append(self._match(text, begin, stop, self.entities[name]))
                if name not in self._prefixes:
                    break
        return found

    def longest_matches(self, text: str) -> list[NameMatch]:
        """The names in a text, in reading order. A longer name hides those that it overlaps."""
        return longest_of(self.matches(text))

    def _match(self, text: str, begin: int, stop: int, entities: list[int]) -> NameMatch:
        # A label spelled out in full keeps its outer punctuation, and wins: "C++" is not "C".
        for entity in sorted(entities, key=lambda entity: -len(self.labels[entity])):
            label = self.labels[entity]
            first_word = _WORD.search(label)
            at = begin - (first_word.start() if first_word else 0)
            if at >= 0 and text.startswith(label, at):
                return NameMatch(at, at + len(label), self.named(label))
        return NameMatch(begin, stop, tuple(entities))


def longest_of(matches: Sequence[NameMatch]) -> list[NameMatch]:
    return without_overlaps(sorted(matches, key=lambda match: match.begin - match.stop))


def without_overlaps(best_first: Sequence[NameMatch]) -> list[NameMatch]:
    kept: list[NameMatch] = []
    for match in best_first:
        if all(match.stop <= other.begin or other.stop <= match.begin for other in kept):
            kept.append(match)
    return sorted(kept)
