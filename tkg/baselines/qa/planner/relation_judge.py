"""Which relation a question means, for a planner that had no validation questions.

Nothing has then corrected the parser and the ranker, which are sure for no reason of wordings that
they have never met. So the relation is judged apart from the names and dates.
"""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from tkg.graph.graph import Graph
from tkg.retrievers.lexicon import Vectors

_PARSER, _MEANING, _KIND = 0.2, 7.0, 8.0  # weights, for a new wording
_FLOOR = -9.0
_SIDE_FLOORS = -1.0, -4.0  # where the kind of entity settles a relation's direction, and where not
_FILE = "known-topics.json"


class RelationJudge:
    def __init__(self, graph: Graph, names: Vectors, relations: Vectors) -> None:
        self.known_topics: set[str] | None = None  # None: there were validation questions
        self._names = relations.repeat(2, axis=0)
        self._kinds = np.zeros_like(self._names)  # the mean name of each link's answers
        self._side_floors = np.zeros(len(self._names), np.float32)
        for relation in np.unique(graph.relation).tolist():
            own, links = graph.relation == relation, slice(2 * relation, 2 * relation + 2)
            ends = np.unique(graph.object[own]), np.unique(graph.subject[own])
            self._kinds[links] = [names[entities].mean(axis=0) for entities in ends]
            is_two_way = len(np.intersect1d(*ends)) > 0.05 * min(map(len, ends))
            self._side_floors[links] = _SIDE_FLOORS[is_two_way]
        self._kinds -= self._kinds.mean(axis=0)

    def learn(self, topics: Iterable[str]) -> None:
        self.known_topics = set(topics)

    def link_scores(self, topic: str, vector: Vectors, parsed: Vectors) -> Vectors | None:
        """Log-odds against the best link.

        A new wording goes by the meaning of a relation's name, by the kind of answers that it
        has, and only a little by the parser.
        """
        if self.known_topics is None:
            return None
        scores = np.maximum(parsed, _FLOOR)
        if topic not in self.known_topics:
            of_relation = parsed.reshape(-1, 2).max(axis=1).repeat(2)
            # Who does it to whom shows in the word order, which only the parser reads.
            scores = np.maximum(parsed - of_relation, self._side_floors)
            scores += _PARSER * np.maximum(of_relation, _FLOOR)
            scores += _MEANING * (self._names @ vector) + _KIND * (self._kinds @ vector)
        return scores - scores.max()

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(self.known_topics and sorted(self.known_topics)))

    def load(self, folder: Path) -> None:
        topics = json.loads((folder / _FILE).read_text())
        self.known_topics = topics and set(topics)
