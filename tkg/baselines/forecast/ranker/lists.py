"""Training lists: for each query, some of its answers and a sample of its wrong candidates."""

from typing import NamedTuple

import numpy as np

from tkg.baselines.forecast.history import Questions
from tkg.baselines.forecast.ranker.counts import Floats
from tkg.baselines.forecast.ranker.features import CandidateLists
from tkg.core.compiled import compiled
from tkg.core.ranks import Scores
from tkg.graph.graph import Ints, Mask

ANSWERS = 4  # a list begins with room for so many; unused room goes to wrong candidates


class Lists(NamedTuple):
    """Each weight says how many candidates of the query one entry stands for."""

    query: Ints
    rows: Ints  # of `CandidateLists`; shape: (lists, length)
    right: Floats  # shape: (lists, ANSWERS)
    wrong: Floats  # shape: (lists, length)


def lists_for(answers: Ints) -> Ints:
    """A query with many answers gets several lists, though not in proportion."""
    return np.ceil(np.sqrt(answers / ANSWERS)).astype(int)


def sample_lists(
    found: CandidateLists, asked: Questions, entities: int, negatives: int, rng: np.random.Generator
) -> Lists:
    count, length = len(asked.queries), ANSWERS + negatives
    query = np.repeat(np.arange(count), np.diff(found.offsets))
    true = np.repeat(np.arange(count), np.diff(asked.offsets)) * entities + asked.answers
    is_real = found.entity >= 0
    is_right = np.isin(query * entities + found.entity, true) & is_real
    rights = np.bincount(query[is_right], minlength=count)
    wrongs = np.bincount(query[is_real], minlength=count) - rights
    copies = lists_for(rights) * (wrongs > 0)
    chosen = np.repeat(np.arange(count), copies)
    lists = Lists(
        chosen,
        np.zeros((len(chosen), length), int),
        np.zeros((len(chosen), ANSWERS), np.float32),
        np.zeros((len(chosen), length), np.float32),
    )
    _sample(found.offsets, is_right, is_real & ~is_right, rng.random(len(chosen)), lists)
    lists.right[:] /= copies[chosen, None]
    return lists


@compiled
def _sample(offsets: Ints, is_right: Mask, is_wrong: Mask, draws: Scores, lists: Lists) -> None:
    for n, query in enumerate(lists.query):
        first, stop = offsets[query], offsets[query + 1]
        right = first + np.flatnonzero(is_right[first:stop])
        wrong = first + np.flatnonzero(is_wrong[first:stop])
        used = _spaced(right, min(len(right), ANSWERS), draws[n], lists.rows[n], lists.right[n], 0)
        # The likeliest wrong candidates are all kept, since they decide the rank.
        room = min(len(wrong), lists.rows.shape[1] - used)
        head = room // 2
        used = _spaced(wrong[:head], head, 0.0, lists.rows[n], lists.wrong[n], used)
        _spaced(wrong[head:], room - head, draws[n], lists.rows[n], lists.wrong[n], used)


@compiled
def _spaced(rows: Ints, count: int, draw: float, into: Ints, weights: Floats, at: int) -> int:
    for i in range(count):
        into[at + i] = rows[int((i + draw) * len(rows) / count)]
        weights[at + i] = len(rows) / count
    return at + count
