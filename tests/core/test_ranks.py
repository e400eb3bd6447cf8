import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.events import events_of
from tkg.core.metrics import FILTERS
from tkg.core.ranks import Edges, Evaluator
from tkg.errors import HarnessError
from tkg.graph.times import Time

VISITS = events_of([("A", "visit", "B", "2013"), ("A", "visit", "C", "2015")])
LAST = Edges.of(VISITS, np.array([1])).take(slice(1))  # A visits ? in 2015


def rivals(scores, graph=VISITS, queries=LAST):
    ranked = Evaluator(graph).rank(lambda *_: np.array([scores]), queries)
    return dict(zip(FILTERS, ranked.rivals[0].tolist(), strict=True))


def test_an_answer_of_another_time_stays_a_rival():
    assert rivals([0, 2, 1]) == {"time": [1, 0], "static": [0, 0], "raw": [1, 0]}


def test_equal_scores_give_chance_and_not_one():
    assert Evaluator(VISITS).rank(lambda *_: np.ones((1, 3)), LAST).mrr == 1 / 2


def test_an_unscored_answer_ranks_after_every_scored_one():
    assert rivals([-np.inf, -1e300, -np.inf])["time"] == [1, 1]


def test_scores_that_differ_by_very_little_keep_their_order():
    assert rivals([1 - 1e-12, 1 + 1e-12, 1])["time"] == [1, 0]


@pytest.mark.parametrize(("scores", "message"), [([0, 1, np.nan], "NaN"), ([0, 1], "shape")])
def test_broken_scores_are_an_error(scores, message):
    with pytest.raises(HarnessError, match=message):
        rivals(scores)


@given(
    st.lists(st.tuples(*map(st.sampled_from, ("ABCDE", "rs", "ABCDE", "123"))), min_size=1),
    st.integers(0, 99),
)
def test_ranks_agree_with_a_naive_count(rows, seed):
    graph = events_of([(*row[:3], f"200{row[3]}") for row in rows])
    edges = Edges.of(graph)
    table = np.random.default_rng(seed).integers(3, size=(5, 4, len(graph.keys)))

    def score(history, queries, at):
        assert (history.start < at.first).all()
        assert len(history) == (graph.start < at.first).sum()
        return table[queries[:, 0], queries[:, 1]]

    ranked = Evaluator(graph).rank(score, edges)
    true = list(zip(*edges[:4], strict=True))
    assert len(ranked.rivals) == 2 * len(graph)
    for (s, r, gold, day), counts, top in zip(true, ranked.rivals, ranked.top, strict=True):
        line = table[s, r]
        removed = (
            {o for *query, o, d in true if query == [s, r] and d == day},
            {o for *query, o, _ in true if query == [s, r]},
            {gold},
        )
        for gone, found in zip(removed, counts.tolist(), strict=True):
            others = [line[e] for e in range(len(line)) if e not in gone]
            assert found == [sum(x > line[gold] for x in others), others.count(line[gold])]
        assert top[: len(line)].tolist() == np.argsort(-line, kind="stable").tolist()


def test_the_multi_step_setting_freezes_the_history():
    sizes = []

    def score(history, queries, at):
        sizes.append(len(history))
        return np.zeros((len(queries), 3))

    Evaluator(VISITS).rank(score, Edges.of(VISITS), frozen_at=Time(2013))
    assert sizes == [0, 0]
