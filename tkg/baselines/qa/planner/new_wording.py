"""Which relation a question means, when it is worded unlike any that the planner has met.

The parser and the ranker are then sure for no reason, and without validation questions nothing
corrects them. So the relation is judged apart: by its name's meaning, by the kind of answer that
it gives, and only a little by the parser.
"""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from tkg.baselines.qa.planner.links import side_of
from tkg.graph.graph import OTHER_SIDE, Graph
from tkg.retrievers.lexicon import MINOR_WORDS, Vectors

_PARSER, _MEANING, _KIND = 0.15, 7.0, 8.0  # weights
_FLOOR = -9.0
_FILE = "known-words.json"


class NewWording:
    def __init__(self, graph: Graph, names: Vectors, relations: Vectors) -> None:
        self.known_words: set[str] | None = None  # None: no wording counts as new
        kinds = np.zeros((2 * len(relations), names.shape[1]), np.float32)
        for link in range(len(kinds)):
            answers = graph.side(OTHER_SIDE[side_of(link)])[graph.relation == link >> 1]
            kinds[link] = names[np.unique(answers)].mean(axis=0) if len(answers) else 0
        self._kinds, self._names = kinds - kinds.mean(axis=0), relations.repeat(2, axis=0)

    def learn(self, topics: Iterable[str]) -> None:
        self.known_words = {word for topic in topics for word in topic.split()} | MINOR_WORDS

    def link_scores(self, topic: str, vector: Vectors, parsed: Vectors) -> Vectors | None:
        """Log-odds against the best links, or None for a familiar wording."""
        if self.known_words is None or self.known_words.issuperset(topic.split()):
            return None
        scores = _PARSER * np.maximum(parsed, _FLOOR)
        scores += _MEANING * (self._names @ vector) + _KIND * (self._kinds @ vector)
        return scores - scores.max()

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(self.known_words and sorted(self.known_words)))

    def load(self, folder: Path) -> None:
        words = json.loads((folder / _FILE).read_text())
        self.known_words = words and set(words)
