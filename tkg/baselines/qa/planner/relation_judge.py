"""Which relation a question means, for a planner that had no validation questions.

Nothing has then corrected the parser and the ranker, which are sure for no reason of wordings that
they have never met. So the relation is judged apart from the names and dates.
"""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from tkg.baselines.qa.planner.wordings import Wordings
from tkg.core.nn.encoder import embed
from tkg.graph.graph import Graph
from tkg.retrievers.lexicon import Vectors

_PARSER, _SIDE, _NEAREST, _MEANING, _KIND = 0.5, 0.7, 3.8, 1.4, 11.0  # weights
_FLOOR = -9.0
_SIDE_FLOORS = -1.0, -4.0  # where the kind of entity settles a relation's direction, and where not
_FILE = "known-wordings.safetensors"
# Some saved models list their topics without the links. Relations' names stand in for them.
_UNLINKED_FILE = "known-topics.json"


class RelationJudge:
    def __init__(self, graph: Graph, names: Vectors, relations: Vectors) -> None:
        self.wordings: Wordings | None = None  # None: there were validation questions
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

    def learn(self, wordings: Iterable[tuple[str, int]], encoder: str) -> None:
        """From the topics of training questions, each with the link that it asked about."""
        topics, links = zip(*sorted(set(wordings)), strict=True)
        self.wordings = Wordings(embed(encoder, topics), np.array(links))

    def link_scores(self, topics: Vectors, parsed: Vectors) -> Vectors:
        """Log-odds against the best link; shape: (questions, links).

        The parser is joined by the nearest known wordings, the meaning of each relation's name,
        and the kind of answers that it has.
        """
        assert self.wordings
        of_relation = parsed.reshape(len(parsed), -1, 2).max(axis=2).repeat(2, axis=1)
        # Who does it to whom shows in the word order, which only the parser reads.
        scores = _SIDE * np.maximum(parsed - of_relation, self._side_floors)
        scores += _PARSER * np.maximum(of_relation, _FLOOR)
        scores += topics @ (_MEANING * self._names + _KIND * self._kinds).T
        scores += _NEAREST * self.wordings.nearness(topics, len(self._names))
        return scores - scores.max(axis=1, keepdims=True)

    def save(self, folder: Path) -> None:
        if self.wordings:
            save_file(self.wordings._asdict(), folder / _FILE)

    def load(self, folder: Path) -> None:
        if (folder / _FILE).exists():
            self.wordings = Wordings(**load_file(folder / _FILE))
        elif (topics := folder / _UNLINKED_FILE).exists() and json.loads(topics.read_bytes()):
            self.wordings = Wordings(self._names, np.arange(len(self._names)))
