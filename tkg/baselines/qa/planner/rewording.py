"""Roughens training questions, so that the planner learns more than their exact words."""

import random
import re
from collections.abc import Sequence

import torch
from torch.nn.functional import normalize

from tkg.baselines.qa.planner.misnaming import garbled, shortened
from tkg.baselines.qa.planner.paraphrasing import NAME_MARKS, paraphrased
from tkg.baselines.qa.planner.reading import Span
from tkg.core.nn.encoder import load_tokeniser
from tkg.retrievers.lexicon import Lexicon

_NEAR_WORDS = 8
_COMMON_WORDS = 3_000
_NOISE = 0.15  # the chance that a word is disturbed
_PLAIN_WORDS = re.compile(  # these carry the plan, and their neighbours are their opposites
    r"(?i)wh(?:o|en|ich|at)|first|earliest|last|latest|before|prior|ahead|after|following|during"
)


class Rewriter:
    def __init__(self, word_vectors: torch.Tensor, lexicon: Lexicon, rng: random.Random) -> None:
        self.rng, self.vocabulary = rng, load_tokeniser(lexicon.encoder).get_vocab()
        self.lexicon = lexicon
        self.words = sorted(word for word in self.vocabulary if word.isalpha() and word.isascii())
        # A vocabulary lists its commonest words first.
        plain = (word for word in self.words if len(word) > 3 and not _PLAIN_WORDS.fullmatch(word))
        self.common_words = sorted(plain, key=self.vocabulary.__getitem__)[:_COMMON_WORDS]
        self.vectors = normalize(word_vectors.detach().float())
        self.table = self.vectors[[self.vocabulary[word] for word in self.words]]
        self._near: dict[str, list[str]] = {}

    def rewrite(
        self, text: str, spans: Sequence[Span], names: Sequence[str], roughness: float
    ) -> tuple[str, list[Span]]:
        """The question with `names` in the spans' places, and where each of them now stands.

        At a `roughness` of 1, most questions are put casually or have words disturbed.
        """
        rng, marks = self.rng, NAME_MARKS[: len(spans)]
        text = re.sub(f"[{NAME_MARKS}]", " ", text)
        for span, mark in sorted(zip(spans, marks, strict=True), reverse=True):
            text = text[: span.begin] + mark + text[span.stop :]
        if is_casual := rng.random() < 0.55 * roughness:
            casual = paraphrased(text, rng)
            text = casual if all(casual.count(mark) == 1 for mark in marks) else text
        if rng.random() < (0.3 if is_casual else 0.55):
            text = self._disturbed(text, _NOISE * roughness)
        if rng.random() < 0.25 * roughness:
            text = self._with_stray_word(text)
        written = {mark: self._misnamed(n, roughness) for mark, n in zip(marks, names, strict=True)}
        table = str.maketrans(written)
        begins = {mark: len(text[: text.index(mark)].translate(table)) for mark in marks}
        moved = [Span(begins[mark], begins[mark] + len(name)) for mark, name in written.items()]
        return text.translate(table), moved

    def off_topic(self, text: str, spans: Sequence[Span], topic: str) -> str:
        """The question about something else altogether: its topic words are drawn at random."""

        def replaced(match: re.Match[str]) -> str:
            in_name = any(span.begin <= match.start() < span.stop for span in spans)
            is_topic = match[0].lower() in topic.split() and not in_name
            return self.rng.choice(self.words) if is_topic else match[0]

        return re.sub(r"[A-Za-z]{4,}", replaced, text)

    def _misnamed(self, name: str, roughness: float) -> str:
        way = self.rng.random() / roughness
        if way < 0.2:
            return shortened(name, self.lexicon.weight, self.rng)
        return garbled(name, self.words, self.rng) if way < 0.32 else name

    def _with_stray_word(self, text: str) -> str:
        """Or the tagger would take every word that its training lacks for part of a name."""
        words = text.split()
        names = [i for i, word in enumerate(words) if word[0] in NAME_MARKS]
        near = self.rng.choice(names if names and self.rng.random() < 0.6 else range(len(words)))
        words.insert(near + self.rng.randrange(2), self.rng.choice(self.common_words))
        return " ".join(words)

    def _disturbed(self, text: str, noise: float) -> str:
        def disturbed(match: re.Match[str]) -> str:
            word, way = match[0], self.rng.random()
            is_kept = _PLAIN_WORDS.fullmatch(word) or self._is_part_of_date(text, match)
            if is_kept or self.rng.random() >= noise:
                return word
            if len(word) > 3:
                return self.rng.choice(self._near_words(word.lower()))
            return "" if way < 0.6 else f"{word} {self.rng.choice(self._near_words(word.lower()))}"

        return re.sub(r"\b[A-Za-z]+\b", disturbed, text)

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
