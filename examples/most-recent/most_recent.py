"""A forecaster in a package of its own: an entity's latest partners will be its next."""

import numpy as np

from tkg.core.protocols import Settings
from tkg.core.ranks import Scores
from tkg.core.registry import SystemSpec
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time

SPEC = SystemSpec(
    summary="Expects an entity's latest partners again",
    task="forecast",
    implementation="most_recent:MostRecent",
    learns=False,  # so it needs no fit, save or load
)


class MostRecent:
    def __init__(self, settings: Settings, seed: int) -> None: ...

    def score(self, history: Graph, queries: Ints, at: Time) -> Scores:
        scores = np.full((len(queries), len(history.keys)), -np.inf)
        for line, (entity, _) in zip(scores, queries, strict=True):
            facts = history.around(entity)
            partners = history.subject[facts] + history.object[facts] - entity
            np.maximum.at(line, partners, history.start[facts] - at.first)
        return scores

    def evidence(self, history: Graph, query: Ints, at: Time, answer: int) -> list[int]:
        return np.intersect1d(history.around(query[0]), history.around(answer))[-1:].tolist()
