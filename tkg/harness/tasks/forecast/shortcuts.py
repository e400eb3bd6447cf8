"""What can be scored without forecasting anything. This is a yardstick, not a system."""

import numpy as np

from tkg.core.ranks import Edges, Scores
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time

NAME = "shortcut-last-step"
NOTE = f"{NAME} repeats the facts of the latest earlier timestamp, and ranks all else level."


def last_step(history: Graph, queries: Ints, at: Time) -> Scores:
    scores = np.full((len(queries), len(history.keys)), -np.inf, np.float32)
    first = history.start.searchsorted(history.start[-1])
    edges = Edges.of(history, np.arange(first, len(history)))
    rows = {(entity, relation): row for row, (entity, relation) in enumerate(queries.tolist())}
    for entity, relation, answer in zip(*(column.tolist() for column in edges[:3]), strict=True):
        if (row := rows.get((entity, relation))) is not None:
            scores[row, answer] = 1
    return scores
