"""Roughens training questions, so that the planner learns more than their exact words."""

import random
import re
from collections.abc import Sequence

import torch
from torch.nn.functional import normalize

from tkg.baselines.qa.planner.reading import Span
from tkg.core.encoder import load_tokeniser

_NEAR_WORDS = 8
# Ways in which English says the same about time, whatever is asked about.
_SAME = (
    ("when", "what year", "in which year", "at what time", "which year"),
    ("first", "earliest", "initial", "very first"),
    ("last", "latest", "final", "most recent"),
    ("before", "prior to", "just before", "preceding"),
    ("after", "following", "right after"),
    ("who", "what person", "which person", "who all"),
    ("which", "what"),
    ("during", "in", "at the time of"),
)
_OPENINGS = ("so, ", "hey, ", "do you know ", "tell me ", "any idea ", "and ", "ok ", "i wonder ")


class Rewriter:
    def __init__(self, encoder: str, word_vectors: torch.Tensor, rng: random.Random) -> None:
        self.rng, self.vocabulary = rng, load_tokeniser(encoder).get_vocab()
        self.words = sorted(word for word in self.vocabulary if word.isalpha() and word.isascii())
        self.vectors = normalize(word_vectors.detach().float())
        self.table = self.vectors[[self.vocabulary[word] for word in self.words]]
        self._near: dict[str, list[str]] = {}

    def rewrite(
        self, text: str, spans: Sequence[Span], names: Sequence[str], noise: float
    ) -> tuple[str, list[Span]]:
        """Put `names` in the spans' places, and disturb each other word with the chance `noise`."""
        result, moved, at = "", [], 0
        if noise and self.rng.random() < 0.15:
            result = self.rng.choice(_OPENINGS)
        for span, name in zip(spans, names, strict=True):
            result += self._roughened(text[at : span.begin], noise)
            moved.append(Span(len(result), len(result) + len(name)))
            result, at = result + name, span.stop
        result += self._roughened(text[at:], noise)
        if noise and self.rng.random() < 0.2:
            return self._asked_last(result, moved)
        return result.removesuffix("?") if noise and self.rng.random() < 0.3 else result, moved

    def _asked_last(self, text: str, spans: list[Span]) -> tuple[str, list[Span]]:
        """As in "the first mayor of X was who"."""
        opening = re.match(r"(?i)(who|when|(?:in )?wh\w+ year) (was|is|did) ", text)
        if not opening or (spans and spans[0].begin < opening.end()):
            return text, spans
        shift, verb = opening.end(), "" if opening[2] == "did" else f" {opening[2]}"
        moved = [Span(begin - shift, stop - shift) for begin, stop in spans]
        return f"{text[shift:].removesuffix('?')}{verb} {opening[1].lower()}", moved

    def off_topic(self, text: str, spans: Sequence[Span], topic: str) -> str:
        """The question about something else altogether: its topic words are drawn at random."""

        def replaced(match: re.Match[str]) -> str:
            in_name = any(span.begin <= match.start() < span.stop for span in spans)
            is_topic = match[0].lower() in topic.split() and not in_name
            return self.rng.choice(self.words) if is_topic else match[0]

        return re.sub(r"[A-Za-z]{4,}", replaced, text)

    def garbled(self, name: str) -> str:
        """A name as someone might half remember it."""
        words, rng = name.split(), self.rng
        at, way = rng.randrange(len(words)), rng.random()
        if way < 0.3 and len(words) > 1:
            del words[at]
        elif way < 0.45 and len(words) > 1:
            words = rng.choice([words[-1:], words[-1:], words[:1], words[:-1]])
        elif way < 0.75:
            extra = rng.choice(
                [rng.choice(self.words).title(), f"{rng.choice(self.words)[0].upper()}."]
            )
            words.insert(rng.randint(0, len(words)), extra)
        elif len(word := words[at]) > 4 and word.isalpha():
            slip = rng.randrange(1, len(word) - 1)
            words[at] = word[:slip] + word[slip + 1] + word[slip] + word[slip + 2 :]
        return " ".join(words)

    def _roughened(self, text: str, noise: float) -> str:
        def disturbed(match: re.Match[str]) -> str:
            word, way = match[0], self.rng.random()
            same = next((words for words in _SAME if words[0] == word.lower()), None)
            asks_when = not text[: match.start()].strip() and re.match(
                " (did|was)", text[match.end() :]
            )
            if same and (asks_when or same[0] != "when") and self.rng.random() < 0.5:
                return self.rng.choice(same)
            if same or self.rng.random() >= noise or self._is_part_of_date(text, match):
                return word
            if len(word) > 3:
                return self.rng.choice(self._near_words(word.lower()))
            return "" if way < 0.6 else f"{word} {self.rng.choice(self._near_words(word.lower()))}"

        return re.sub(r"\b[A-Za-z]+\b", disturbed, text) if noise else text

    @staticmethod
    def _is_part_of_date(text: str, word: re.Match[str]) -> bool:
        return bool(re.match(r"[ ,]*\d", text[word.end() :]))

    def _near_words(self, word: str) -> list[str]:
        if word not in self._near:
            self._near[word] = [word]
            if word in self.vocabulary:
                nearest = (
                    (self.table @ self.vectors[self.vocabulary[word]]).topk(_NEAR_WORDS).indices
                )
                self._near[word] = [self.words[i] for i in nearest.tolist()]
        return self._near[word]
