"""Hits@k, MRR and set F1 of ranked answers."""

from collections.abc import Hashable
from statistics import fmean
from typing import Any

import datasets
import evaluate

from tkg.core.metrics import first_gold_rank, rank_scores, set_f1
from tkg.graph.times import Time


class TkgAnswers(evaluate.Metric):  # type: ignore[misc]
    def _info(self) -> Any:
        texts = datasets.List(datasets.Value("string"))
        return evaluate.MetricInfo(
            description="Matching is exact. A finer ISO date is cut to the gold's precision.",
            citation="",
            inputs_description="predictions: answers, best first. references: the gold answers.",
            features=datasets.Features({"predictions": texts, "references": texts}),
        )

    def _compute(self, predictions: list[list[str]], references: list[list[str]]) -> Any:
        scores = []
        for texts in zip(predictions, references, strict=True):
            answers, gold = (list(map(_comparable, own)) for own in texts)
            ranked = rank_scores(first_gold_rank(answers, gold), (1, 3, 10))
            scores.append(ranked | {"set_f1": set_f1(answers, gold)})
        return {name: fmean(score[name] for score in scores) for name in scores[0]}


def _comparable(text: str) -> Hashable:
    try:
        time = Time.from_iso(text)
    except ValueError:
        return text
    return time if str(time) == text else text  # 007 is a name
