"""The best of some scores, in an order that knows nothing of the gold."""

import numpy as np
from numpy.typing import NDArray


def top_k(scores: NDArray[np.number], k: int) -> list[int]:
    """The positions of the k highest, best first; of equals, the earlier. −inf is no score."""
    floor = np.partition(scores, -k)[-k] if 0 < k < len(scores) else -np.inf
    kept = np.flatnonzero((scores >= floor) & (scores > -np.inf))
    return kept[(-scores[kept]).argsort(kind="stable")[:k]].tolist()
