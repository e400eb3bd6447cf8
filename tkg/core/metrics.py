"""Scores of one ranked list of answers against its gold set."""

from collections.abc import Hashable, Sequence
from typing import Any, Literal, get_args

from tkg.graph.times import Time

# Which other true answers a forecast's rivals exclude: those of its time, of any time, or none.
Filter = Literal["time", "static", "raw"]
FILTERS: tuple[Filter, ...] = get_args(Filter)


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


def rank_scores(rank: float | None, cuts: Sequence[int] = (1, 10)) -> dict[str, float]:
    """Hits at each cut, and the reciprocal rank. No rank scores 0."""
    rank = rank or float("inf")
    return {f"hits@{cut}": float(rank <= cut) for cut in cuts} | {"mrr": 1 / rank}


def mean_rank(above: Any, level: Any) -> Any:
    """The rank of an answer with so many rivals above it and level with it. Takes arrays too."""
    return 1 + above + level / 2


def set_f1(
    answers: Sequence[Hashable], gold: Sequence[Hashable], names: Sequence[Hashable] | None = None
) -> float:
    """Gold answers with the same one of `names` are readings of one text, and count once."""
    names = gold if names is None else names
    right = sum(any(is_correct(answer, one) for one in gold) for answer in answers)
    pairs = zip(names, gold, strict=True)
    found = {name for name, one in pairs if any(is_correct(answer, one) for answer in answers)}
    if not right:
        return 0.0
    precision, recall = right / len(answers), len(found) / len(set(names))
    return 2 * precision * recall / (precision + recall)
