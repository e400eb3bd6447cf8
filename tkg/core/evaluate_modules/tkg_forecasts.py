"""Filtered MRR and Hits@k of scores over all entities."""

from statistics import fmean
from typing import Any

import datasets
import evaluate
import numpy as np

from tkg.core.metrics import mean_rank, rank_scores
from tkg.core.ranks import above_and_level, checked_scores


class TkgForecasts(evaluate.Metric):  # type: ignore[misc]
    def _info(self) -> Any:
        return evaluate.MetricInfo(
            description="Ties take the mean rank, and NaN is an error.",
            citation="",
            inputs_description=(
                "predictions: each entity's score. references: the gold entity's position, and "
                "then those of the other answers that are true at that time."
            ),
            features=datasets.Features(
                {
                    "predictions": datasets.List(datasets.Value("float64")),
                    "references": datasets.List(datasets.Value("int64")),
                }
            ),
        )

    def _compute(self, predictions: list[list[float]], references: list[list[int]]) -> Any:
        scores = []
        for given, true in zip(predictions, references, strict=True):
            [line] = checked_scores(np.array([given]), 1, len(given))
            rank = mean_rank(*above_and_level(np.delete(line, true), line[true[0]]))
            scores.append(rank_scores(rank, (1, 3, 10)))
        return {name: fmean(score[name] for score in scores) for name in scores[0]}
