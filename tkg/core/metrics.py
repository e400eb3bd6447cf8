"""Scores of one ranked list of answers against its gold set."""

from collections.abc import Hashable, Sequence

from tkg.graph.times import Time


def is_correct(answer: Hashable, gold: Hashable) -> bool:
    """Exact match. A finer date is cut to the gold's precision; a coarser one misses."""
    if isinstance(answer, Time) and isinstance(gold, Time):
        return answer.cut(gold.precision) == gold
    return answer == gold


def first_gold_rank(answers: Sequence[Hashable], gold: Sequence[Hashable]) -> int | None:
    for rank, answer in enumerate(answers, start=1):
        if any(is_correct(answer, one) for one in gold):
            return rank
    return None


def rank_scores(rank: float | None) -> dict[str, float]:
    """Hits@1, Hits@10 and the reciprocal rank. No rank scores 0."""
    rank = rank or float("inf")
    return {"hits@1": float(rank <= 1), "hits@10": float(rank <= 10), "mrr": 1 / rank}


def set_f1(answers: Sequence[Hashable], gold: Sequence[Hashable]) -> float:
    right = sum(any(is_correct(answer, one) for one in gold) for answer in answers)
    found = sum(any(is_correct(answer, one) for answer in answers) for one in gold)
    if not right:
        return 0.0
    precision, recall = right / len(answers), found / len(gold)
    return 2 * precision * recall / (precision + recall)
