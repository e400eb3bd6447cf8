"""Links a question to the graph: the recogniser finds names, and the name index resolves them."""

import random
import shutil
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path

import torch

from tkg.core.cache import cached_folder, digest
from tkg.core.code_keys import code_digest
from tkg.core.examples import Example, Links, Question
from tkg.core.nn.revisions import revision
from tkg.core.nn.training import load_weights, save_weights
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.graph.names import NameMatch, without_overlaps
from tkg.graph.resolver import misspelt
from tkg.retrievers.mentions import Linked, annotate, disambiguate, locate
from tkg.retrievers.recogniser import Recognised, Recogniser
from tkg.retrievers.settings import RetrievalSettings

_WEIGHTS = "recogniser.safetensors"
_MIN_SIMILARITY = 85  # of 100; stricter than for a typed name, since the span may be no name


class Linker:
    def __init__(self, settings: RetrievalSettings, graph: Graph, seed: int = 0) -> None:
        self.settings, self.graph, self.seed = settings, graph, seed
        self._weights: Path | None = None

    def fit(self, train: Sequence[Example]) -> None:
        """Train the recogniser, or take the one that another system trained on these questions."""
        if self.settings.linking == "gold":
            return

        def build(folder: Path) -> None:
            torch.manual_seed(self.seed)
            recogniser = Recogniser(self.settings.recogniser, len(self.graph.relations))
            size = min(len(train), self.settings.recogniser.max_questions or len(train))
            chosen = random.Random(self.seed).sample(train, size)
            recogniser.fit([annotate(self.graph, example) for example in chosen])
            save_weights(recogniser, folder / _WEIGHTS)

        key = digest(
            self.settings.recogniser.model_dump(mode="json"),
            revision(self.settings.recogniser.encoder),
            self.graph.fingerprint,
            [(example.text, example.answers, repr(example.links)) for example in train],
            self.seed,
            code_digest(__name__),
        )
        self.load(cached_folder("recognisers", key, build))

    def save(self, folder: Path) -> None:
        if self._weights:
            shutil.copyfile(self._weights, folder / _WEIGHTS)

    def load(self, folder: Path) -> None:
        if self.settings.linking == "predicted":
            self._weights = folder / _WEIGHTS
            self.__dict__.pop("_recogniser", None)

    def link(self, questions: Sequence[Question]) -> list[Linked]:
        if self.settings.linking == "gold":
            return [self._given(question) for question in questions]
        texts = [question.text for question in questions]
        return list(map(self._resolve, texts, self._recogniser.recognise(texts), strict=True))

    @cached_property
    def _recogniser(self) -> Recogniser:
        if self._weights is None:
            raise HarnessError("The linker must be fitted or loaded first.")
        with torch.random.fork_rng():  # making its heads must not disturb a caller's training
            recogniser = Recogniser(self.settings.recogniser, len(self.graph.relations))
        load_weights(recogniser, self._weights)
        return recogniser

    def _given(self, question: Question) -> Linked:
        if question.links is None:
            raise HarnessError("linking=gold needs questions that come with their links.")
        return locate(self.graph, question.text, question.links)

    def _resolve(self, text: str, recognised: Recognised) -> Linked:
        tokens = [
            (begin, stop, float(chance))
            for (begin, stop), chance in zip(recognised.spans, recognised.inside, strict=True)
            if begin < stop
        ]

        def support(match: NameMatch) -> float:
            return sum(p - 0.3 for begin, _, p in tokens if match.begin <= begin < match.stop)

        candidates = self.graph.names.matches(text)
        exact = {(match.begin, match.stop) for match in candidates}
        for inside, run in groupby(tokens, key=lambda token: token[2] > 0.5):
            words = list(run)
            if inside and (span := (words[0][0], words[-1][1])) not in exact:
                covered = sum(
                    m.stop - m.begin
                    for m in without_overlaps(sorted(candidates, key=support, reverse=True))
                    if span[0] < m.stop and m.begin < span[1]
                )
                if covered < 0.8 * (span[1] - span[0]):
                    candidates += self._misspelled(text, *span)
        best = without_overlaps(sorted(candidates, key=support, reverse=True))
        # A tagger that sees no name at all is more likely wrong than the longest exact match.
        matches = [match for match in best if support(match) > 0]
        matches = matches or sorted(best, key=lambda match: match.begin - match.stop)[:1]
        mentions = disambiguate(self.graph, matches)
        entities = tuple(dict.fromkeys(mention.entity for mention in mentions))
        return Linked(text, mentions, Links(entities, **recognised.relations))

    def _misspelled(self, text: str, begin: int, stop: int) -> list[NameMatch]:
        entities = self.graph.names.entities
        names = list(entities)
        near = misspelt(text[begin:stop], names, _MIN_SIMILARITY)[:1]
        return [NameMatch(begin, stop, tuple(entities[names[i]])) for i in near]
