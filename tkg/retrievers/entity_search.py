"""Ranks the entities that a phrase may name, by its words and by its meaning (FAISS)."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file, save_file

from tkg.core.cache import cached_folder, digest
from tkg.core.code_keys import code_digest
from tkg.core.nn.encoder import embed
from tkg.core.nn.revisions import revision
from tkg.core.top_k import top_k
from tkg.graph.graph import Graph, Ints
from tkg.graph.names import NameMatch, normalise, without_overlaps, words_of
from tkg.graph.resolver import among_namesakes
from tkg.retrievers.lexicon import MINOR_WORDS, Lexicon, Vectors
from tkg.retrievers.other_names import respellings
from tkg.retrievers.vector_index import vector_index

_MAX_WORDS = 14  # of a name
_DENSE_CANDIDATES = 12
_KEPT = 24
_SENSES = 30
_COMMON = 300  # a word in more names than this proposes them only if no rarer word can
_REMEMBERED = 200_000  # phrases
_SAME_WORD = 0.6  # the strength from which one word passes for another
_SURE_WORD = 0.85
_MINOR = 0.31  # "of" and "the" weigh less than this
_MAX_GAP = 2  # other words inside a name
_RESPELLED, _CLOSE = 0.04, 0.8  # what another spelling costs, and how well it must match
_SIBLING = 0.4  # the cost of another number or place than the phrase has
_VECTORS = "names.safetensors"


class Match(NamedTuple):
    score: float  # 1 for the very name
    entity: int
    phrase_covered: float  # the share of the phrase that the name accounts for
    name_covered: float
    cosine: float


class Covered(NamedTuple):
    """The words of a name in one stretch of a text."""

    evidence: float  # weight × share
    weight: float
    share: float  # of the name, less what follows a comma or stands in brackets
    rarest: float  # the weight of the most telling word that is surely there
    begin: int
    stop: int
    entity: int


def _embedded_names(graph: Graph, encoder: str) -> Path:
    """They depend on the labels alone, so every fit on a graph shares them."""

    def build(folder: Path) -> None:
        words, names = Lexicon(graph.labels, encoder).vectors, embed(encoder, graph.labels)
        save_file({"names": names, "words": words}, folder / _VECTORS)

    key = digest(list(graph.labels), encoder, revision(encoder), code_digest(__name__))
    return cached_folder("names", key, build)


class EntitySearch:
    def __init__(self, graph: Graph, encoder: str, stored: Path | None = None) -> None:
        self.graph, self.encoder = graph, encoder
        arrays = load_file((stored or _embedded_names(graph, encoder)) / _VECTORS)
        self.lexicon = lexicon = Lexicon(graph.labels, encoder, arrays["words"])
        if stored:
            lexicon.teach(json.loads((stored / "aliases.json").read_bytes()))
        self.vectors = arrays["names"]
        self._index = vector_index(self.vectors)
        width = min(_MAX_WORDS, max(1, *map(len, lexicon.names)))
        rows = [[lexicon.ids[word] for word in name[:width]] for name in lexicon.names]
        self._words = np.array([row + [0] * (width - len(row)) for row in rows])
        self._totals = np.maximum(lexicon.weights[self._words].sum(1), 1e-6)
        order = self._words.ravel().argsort(kind="stable")
        bounds = self._words.ravel()[order].searchsorted(np.arange(1, len(lexicon.words)))
        self._named_with = np.split(order // width, bounds)
        self._strengths = np.zeros((0, len(lexicon.words)), np.float32)
        self._phrases: dict[str, tuple[Vectors, list[Match]]] = {}

    def save(self, folder: Path) -> None:
        save_file({"names": self.vectors, "words": self.lexicon.vectors}, folder / _VECTORS)
        (folder / "aliases.json").write_text(json.dumps(self.lexicon.aliases))

    def forget(self) -> None:
        self._phrases = {}

    def prepare(self, phrases: Iterable[str]) -> None:
        """Search for many phrases at once, so that `matches` has them."""
        if len(self._phrases) > _REMEMBERED:
            self.forget()
        new = [phrase for phrase in dict.fromkeys(phrases) if phrase not in self._phrases]
        others = {phrase: self._respelled(phrase) for phrase in new}
        found = self._searched(list(dict.fromkeys(chain(new, *others.values()))))
        for phrase in new:
            vector, matches = found[phrase]
            if others[phrase]:
                also = (m for other in others[phrase] for m in found[other][1])
                also = (m._replace(score=m.score - _RESPELLED) for m in also if m.score > _CLOSE)
                best = {match.entity: match for match in sorted([*matches, *also])}
                matches = sorted(best.values(), reverse=True)[:_KEPT]
            self._phrases[phrase] = vector, matches

    def _respelled(self, phrase: str) -> list[str]:
        """Only where the phrase is no name as it stands, and only into the graph's own words."""
        if self.graph.names.named(phrase):
            return []
        return [
            respelled
            for respelled, part in respellings(phrase)
            if all(word in self.lexicon.ids for word in normalise(part).split())
        ]

    def _searched(self, new: list[str]) -> dict[str, tuple[Vectors, list[Match]]]:
        if not new:
            return {}
        self.lexicon.prepare(word for phrase in new for word in self._words_of(phrase))
        exact = [self.graph.names.named(phrase) for phrase in new]
        vectors = self.vectors[[among_namesakes(self.graph, same) if same else 0 for same in exact]]
        inexact = [i for i, same in enumerate(exact) if not same]
        vectors[inexact] = embed(self.encoder, [new[i] for i in inexact])
        _, nearest = self._index.search(vectors, min(_DENSE_CANDIDATES, len(self.vectors)))
        found = {}
        for phrase, vector, dense in zip(new, vectors, nearest, strict=True):
            words = self._words_of(phrase)
            entities = np.unique(np.concatenate([dense, *self._proposals(words)]))
            found[phrase] = vector, self._ranked(phrase, vector, entities)
        return found

    def matches(self, phrase: str) -> list[Match]:
        """Best first."""
        return self._phrases[phrase][1]

    def among(self, phrase: str, entities: Ints) -> list[Match]:
        """The same for a few given entities, however unlike the phrase they are."""
        return self._ranked(phrase, self._phrases[phrase][0], entities)

    def spot(self, text: str) -> list[NameMatch]:
        """Without a model: exact names, and runs of words that cover a name in another order."""
        exact = self.graph.names.longest_matches(text)
        words = words_of(text)
        plain = [word for word, _, _ in words]
        self.lexicon.prepare(plain)
        entities = np.unique(np.concatenate([np.empty(0, int), *self._proposals(plain)]))
        strengths = self._word_strengths(plain, entities)
        covered = (strengths.max(0, initial=0) * self.lexicon.weights[self._words[entities]]).sum(1)
        scored = [(self._totals[match.entities[0]] + 0.01, match) for match in exact]
        for i in np.flatnonzero(covered > 0.7 * self._totals[entities]).tolist():
            name = [
                j for j, w in enumerate(self._words[entities[i]]) if self.lexicon.weights[w] > 0.3
            ]
            used = sorted(
                {int(strengths[:, i, j].argmax()) for j in name if strengths[:, i, j].any()}
            )
            between = set(range(used[0], used[-1])) - set(used) if used else set()
            if len(used) > 1 and all(plain[j] in MINOR_WORDS for j in between):
                span = words[used[0]][1], words[used[-1]][2]
                scored.append((covered[i], NameMatch(*span, (entities.item(i),))))
        scored.sort(key=lambda pair: (pair[1].begin - pair[1].stop, -pair[0]))
        return without_overlaps([match for _, match in scored])

    def weight(self, phrase: str) -> float:
        """How much its words tell."""
        return sum(map(self.lexicon.weight, set(self._words_of(phrase))))

    def covered(self, text: str, entities: Ints) -> list[Covered]:
        """What a text has of some names, best first."""
        words = words_of(text)
        self.lexicon.prepare(word for word, _, _ in words)
        strengths = self._word_strengths([word for word, _, _ in words], entities)
        strengths[[text[begin:stop] == "a" for _, begin, stop in words]] = 0  # not an initial
        is_proper = np.array([not text[at].islower() or text.islower() for _, at, _ in words], bool)
        is_sure = (strengths > _SURE_WORD) & is_proper[:, None, None]
        strengths *= (strengths > _SAME_WORD) * self.lexicon.weights[self._words[entities]]
        found = []
        for i in np.flatnonzero(strengths.max((0, 2), initial=0) > _MINOR).tolist():
            used, entity = np.flatnonzero(strengths[:, i].max(1) > _MINOR), entities.item(i)
            needed = self.weight(re.split(r", | \(", self.graph.labels[entity])[0])
            stretches = []
            for run in np.split(used, np.flatnonzero(np.diff(used) > _MAX_GAP + 1) + 1):
                own = strengths[run[0] : run[-1] + 1, i]
                weight = float(own.max(0).sum())
                share = min(1.0, weight / max(needed, 1e-6))
                rarest = float((own * is_sure[run[0] : run[-1] + 1, i]).max())
                # In "which company owned Acme", of "Acme (company)", the name is "Acme".
                pieces = np.split(run, np.flatnonzero(np.diff(run) > 1) + 1)
                pieces = [piece for piece in pieces if is_proper[piece].any()] or pieces
                span = words[pieces[0][0]][1], words[pieces[-1][-1]][2]
                stretches.append(Covered(weight * share, weight, share, rarest, *span, entity))
            found.append(max(stretches))
        return sorted(found, reverse=True)

    def _words_of(self, phrase: str) -> list[str]:
        """With "non-aligned" as one word, if that is how the graph writes it."""
        words: list[str] = []
        for word, begin, _ in words_of(phrase):
            if words and phrase[begin - 1] in "-." and words[-1] + word in self.lexicon.ids:
                word = words.pop() + word
            words.append(word)
        return words

    def _proposals(self, words: Sequence[str]) -> list[Ints]:
        telling = [word for word in words if word not in MINOR_WORDS and len(word) > 1]
        ids = {i for word in telling or words for i in self.lexicon.senses(word)[0][:_SENSES]}
        lists: list[Ints] = sorted((self._named_with[i] for i in ids), key=len)
        return [entities for entities in lists if len(entities) <= _COMMON] or lists[:1]

    def _word_strengths(self, words: Sequence[str], entities: Ints) -> Vectors:
        """Shape: (words, entities, words of a name)."""
        if len(self._strengths) < len(words):
            self._strengths = np.zeros((len(words), self._strengths.shape[1]), np.float32)
        senses = [self.lexicon.senses(word) for word in words]
        rows = [row for row, (ids, _) in enumerate(senses) for _ in ids]
        columns = [i for ids, _ in senses for i in ids]
        self._strengths[rows, columns] = [s for _, strengths in senses for s in strengths]
        found = self._strengths[: len(words)].take(self._words[entities], axis=1)
        self._strengths[rows, columns] = 0
        return found

    def _ranked(self, phrase: str, vector: Vectors, entities: Ints) -> list[Match]:
        words = self._words_of(phrase)
        strengths = self._word_strengths(words, entities)
        weights = np.array([self.lexicon.weight(word) for word in words], np.float32)
        in_phrase = strengths.transpose(2, 0, 1).copy().max(0)  # a short last axis is slow
        in_name, names = strengths.max(0, initial=0), self._words[entities]
        of_phrase = weights @ in_phrase / max(float(weights.sum()), 1e-6)
        of_name = (in_name * self.lexicon.weights[names]).sum(1) / self._totals[entities]
        cosine = self.vectors[entities] @ vector
        score = 0.4 * of_phrase + 0.35 * of_name + 0.25 * cosine
        sorts = list(map(self.lexicon.sort, words))
        is_generic = ~names[:, 1:].any(1)  # "president", for "President of Ireland"
        for sort in set(sorts) - {0}:
            asked = (in_phrase[[own == sort for own in sorts]] < _SAME_WORD).any(0)
            other = ((in_name < _SAME_WORD) & (self.lexicon.sorts[names] == sort)).any(1)
            score -= _SIBLING * (asked & (other | is_generic))
        best = top_k(score, _KEPT)
        columns = (
            column[best].tolist() for column in (score, entities, of_phrase, of_name, cosine)
        )
        return list(map(Match, *columns, strict=True))
