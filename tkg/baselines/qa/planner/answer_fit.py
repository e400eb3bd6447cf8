"""Orders answers that the graph ranks equally, by what kind of thing the wording asks for."""

from collections.abc import Sequence

import numpy as np

from tkg.graph.graph import Graph
from tkg.graph.plans.executor import Result
from tkg.graph.plans.plan import Answer
from tkg.retrievers.lexicon import Vectors

_RIDGE = 3.0


def fit_kinds(gists: Vectors, answers: Vectors) -> Vectors:
    """A linear map from a question's wording to how its answer's name differs from the average.

    The last row is the map's offset.
    """
    centre = gists.mean(0)
    inputs, targets = gists - centre, answers - answers.mean(0)
    weights = np.linalg.solve(inputs.T @ inputs + _RIDGE * np.eye(len(centre)), inputs.T @ targets)
    return np.vstack([weights, -centre @ weights]).astype(np.float32)


def tied_answers(graph: Graph, result: Result) -> int:
    """How many of the first answers rest on facts with the very same dates."""
    if len(result.answers) < 2 or not isinstance(result.answers[0], int):
        return min(1, len(result.answers))
    dates = graph.columns[:2, result.facts[: len(result.answers)]]
    return int(np.logical_and.accumulate((dates == dates[:, :1]).all(0)).sum())


def best_fit_first(
    answers: Sequence[Answer], tied: int, wanted: Vectors, names: Vectors
) -> list[Answer]:
    order = (-(names[np.array(answers[:tied])] @ wanted)).argsort(kind="stable")
    return [*(answers[i] for i in order), *answers[tied:]]
