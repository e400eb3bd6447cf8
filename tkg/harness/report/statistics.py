"""Intervals and paired tests that treat each cluster of related examples as one draw.

Both rest on the jackknife's variance, which leaves out one cluster at a time, and on Student's t.
A bootstrap would be far too sure of itself with the five timestamps of a yearly graph.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

Floats = NDArray[np.float64]


class Paired(NamedTuple):
    difference: float
    interval: list[float]  # it leaves out 0 exactly when p < 0.05
    p: float


class Clusters:
    def __init__(self, names: Sequence[str]) -> None:
        self._ids = np.unique(names, return_inverse=True)[1]
        self._sizes = np.bincount(self._ids)
        self.count = len(self._sizes)
        # Clusters of unequal sizes are worth fewer than their number.
        self._worth = len(self._ids) ** 2 / float(self._sizes @ self._sizes)
        self._freedom = max(1.0, self._worth - 1)
        self._critical = float(stdtrit(self._freedom, 0.975))

    def interval(self, scores: Floats) -> list[float]:
        """Wilson's 95% interval for the mean of scores from 0 to 1, at their effective number."""
        if self.count == 1:
            return [0.0, 1.0]
        mean, variance = float(scores.mean()), self._variance(scores)
        draws = mean * (1 - mean) / variance if variance > 1e-20 else self._worth
        doubt = self._critical**2 / draws
        middle, margin = mean + doubt / 2, (doubt * (mean * (1 - mean) + doubt / 4)) ** 0.5
        low, high = (middle - margin) / (1 + doubt), (middle + margin) / (1 + doubt)
        return [min(mean, max(0.0, low)), max(mean, min(1.0, high))]

    def paired(self, differences: Floats) -> Paired:
        """Two-sided, for the differences between two systems' scores."""
        mean = float(differences.mean())
        if self.count == 1:
            return Paired(mean, [-1.0, 1.0], 1.0)
        # As if one more example were won and one lost: a few that agree then prove nothing.
        error = (self._variance(differences) + 2 / len(differences) ** 2) ** 0.5
        margin = self._critical * error
        p = 2 * float(stdtr(self._freedom, -abs(mean) / error))
        return Paired(mean, [max(-1.0, mean - margin), min(1.0, mean + margin)], p)

    def _variance(self, values: Floats) -> float:
        """Of their mean. Clusters that happen to agree never make it less than without any."""
        totals = np.bincount(self._ids, values)
        without = (totals.sum() - totals) / (len(values) - self._sizes)
        jackknife = np.square(without - values.mean()).sum() * (self.count - 1) / self.count
        return max(float(jackknife), float(values.var(ddof=1)) / len(values))


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted for the number of tests."""
    adjusted, floor = [0.0] * len(p_values), 0.0
    for rank, i in enumerate(np.argsort(p_values).tolist()):
        adjusted[i] = floor = max(floor, min(1.0, (len(p_values) - rank) * p_values[i]))
    return adjusted
