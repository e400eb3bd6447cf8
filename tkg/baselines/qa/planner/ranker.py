"""Turns candidates' features into probabilities, among which "none of these" has a share."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from numpy.typing import NDArray

from tkg.baselines.qa.planner.search import FEATURES

Floats = NDArray[np.float64]

_PRIOR_SCALE, _PRIOR_SHIFT = 0.6, 5.0  # where the trees start from; "none" always scores 0
_JUDGED_CEILING = 2.15  # so that sure names and dates cannot make up for a doubtful relation
_TREES, _MIN_LEAF = 120, 30
# The temperature and offset where there are no validation questions. With none at all, the
# planner too readily answers from another relation when the one asked about is missing.
_UNCALIBRATED = 1.0, -0.75


class Group(NamedTuple):
    """One question's candidates."""

    features: list[list[float]]
    right: list[bool]  # all False where the right thing is to give no answer
    weight: float = 1.0


class Ranker:
    def __init__(self, trees: Any = None, scale: float = 1.0, shift: float = 0.0) -> None:
        self.trees, self.scale, self.shift = trees, scale, shift

    @classmethod
    def fit(cls, groups: Sequence[Group], seed: int) -> Ranker:
        table = _Table.of(groups)
        if table is None or len(table.features) < 2 * _MIN_LEAF:
            return cls()

        def objective(scores: Floats, _: Any) -> tuple[Floats, Floats]:
            chances, wanted = table.chances(scores), table.wanted(scores)
            weights = table.weights[table.group]
            return (chances - wanted) * weights, np.maximum(chances * (1 - chances), 0.02) * weights

        options = {
            "objective": objective,
            "learning_rate": 0.1,
            "num_leaves": 12,
            "min_data_in_leaf": _MIN_LEAF,
            "lambda_l2": 2.0,
            "feature_fraction": 0.7,
            "monotone_constraints": list(FEATURES.values()),
            "seed": seed,
            "deterministic": True,
            "force_row_wise": True,
            "num_threads": 1,
            "verbosity": -1,
        }
        data = lightgbm.Dataset(table.features, table.right, init_score=_prior(table.features))
        return cls(lightgbm.train(options, data, _TREES))

    def calibrate(self, groups: Sequence[Group]) -> None:
        """Fit a temperature and an offset on questions from the source that will be asked."""
        if not (table := _Table.of(groups)):
            self.scale, self.shift = _UNCALIBRATED
            return
        scores = self._scores(table.features)
        grid = [(a, b) for a in np.arange(0.4, 1.85, 0.1) for b in np.arange(-5, 6.1, 0.25)]
        self.scale, self.shift = map(
            float, min(grid, key=lambda g: table.loss(g[0] * scores + g[1]))
        )

    def probabilities(
        self, features: Sequence[list[list[float]]], doubts: Sequence[float | None]
    ) -> list[list[float]]:
        """For each question, its candidates' chances of being the right reading."""
        table = _Table.of([Group(rows, [False] * len(rows)) for rows in features])
        if table is None:
            return [[] for _ in features]
        scores, doubt = self._scores(table.features), np.array(doubts, float)
        excess = np.zeros(len(table.weights))
        np.maximum.at(excess, table.group, scores - _JUDGED_CEILING)
        scores = np.where(np.isnan(doubt), scores, scores - excess[table.group] - doubt)
        chances = iter(table.chances(self.scale * scores + self.shift).tolist())
        return [[next(chances) for _ in rows] for rows in features]

    def save(self, folder: Path) -> None:
        trees = self.trees.model_to_string() if self.trees else ""
        (folder / "ranker.txt").write_text(trees)
        (folder / "calibration.json").write_text(json.dumps([self.scale, self.shift]))

    @classmethod
    def load(cls, folder: Path) -> Ranker:
        text = (folder / "ranker.txt").read_text()
        trees = lightgbm.Booster(model_str=text) if text else None
        return cls(trees, *json.loads((folder / "calibration.json").read_bytes()))

    def _scores(self, features: Floats) -> Floats:
        learned = self.trees.predict(features, raw_score=True, num_threads=1) if self.trees else 0
        return _prior(features) + learned


def _prior(features: Floats) -> Floats:
    return _PRIOR_SCALE * features[:, 0] + _PRIOR_SHIFT


class _Table(NamedTuple):
    features: Floats
    right: NDArray[np.bool_]
    group: NDArray[np.intp]  # of each row
    weights: Floats  # of each group

    @classmethod
    def of(cls, groups: Sequence[Group]) -> _Table | None:
        if not (groups := [group for group in groups if group.features]):
            return None
        return cls(
            np.array([row for group in groups for row in group.features], float),
            np.array([right for group in groups for right in group.right]),
            np.repeat(np.arange(len(groups)), [len(group.right) for group in groups]),
            np.array([group.weight for group in groups]),
        )

    def chances(self, scores: Floats) -> Floats:
        odds = np.exp(scores.clip(-50, 50))
        return odds / (1 + np.bincount(self.group, odds))[self.group]

    def wanted(self, scores: Floats) -> Floats:
        """The chances, given that one of the right candidates is meant."""
        odds = np.exp(scores.clip(-50, 50)) * self.right
        return odds / np.maximum(np.bincount(self.group, odds), 1e-300)[self.group]

    def loss(self, scores: Floats) -> float:
        chances = self.chances(scores)
        right, given = (
            np.bincount(self.group, chances * self.right),
            np.bincount(self.group, chances),
        )
        likelihood = np.where(np.bincount(self.group, self.right) > 0, right, 1 - given)
        return float(-(self.weights * np.log(np.maximum(likelihood, 1e-4))).sum())
