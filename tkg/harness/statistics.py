"""Intervals and paired tests that treat each cluster of related examples as one draw."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 2_000
SIGN_FLIPS = 10_000

Floats = NDArray[np.float64]

_CHUNK_CELLS = 2_000_000  # bounds memory where there are many clusters


def bootstrap_intervals(values: Floats, clusters: Sequence[str]) -> list[list[float]]:
    """A 95% percentile interval for the mean of each column; shape: (examples, metrics)."""
    totals = _cluster_sums(np.column_stack([values, np.ones(len(values))]), clusters)
    rng, count = np.random.default_rng(0), len(totals)
    sums = np.concatenate(
        [
            totals[rng.integers(count, size=(rows, count))].sum(1)
            for rows in _chunks(RESAMPLES, count)
        ]
    )
    return np.percentile(sums[:, :-1] / sums[:, -1:], [2.5, 97.5], axis=0).T.tolist()


def paired_p_value(differences: Floats, clusters: Sequence[str]) -> float:
    """Two-sided: how often swapping the systems within random clusters gives so large a gap."""
    totals = _cluster_sums(differences[:, None], clusters)[:, 0]
    totals = totals[totals != 0]
    rng, observed = np.random.default_rng(0), abs(totals.sum()) - 1e-9
    as_large = sum(
        int((abs(rng.choice([-1.0, 1.0], (rows, len(totals))) @ totals) >= observed).sum())
        for rows in _chunks(SIGN_FLIPS, len(totals))
    )
    return (as_large + 1) / (SIGN_FLIPS + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted for the number of tests."""
    adjusted, floor = [0.0] * len(p_values), 0.0
    for rank, i in enumerate(np.argsort(p_values).tolist()):
        adjusted[i] = floor = max(floor, min(1.0, (len(p_values) - rank) * p_values[i]))
    return adjusted


def _cluster_sums(values: Floats, clusters: Sequence[str]) -> Floats:
    ids = np.unique(clusters, return_inverse=True)[1]
    return np.column_stack([np.bincount(ids, column) for column in values.T])


def _chunks(rows: int, width: int) -> Iterator[int]:
    size = max(1, _CHUNK_CELLS // max(1, width))
    return (min(size, rows - done) for done in range(0, rows, size))
