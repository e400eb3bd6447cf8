import pytest

from tkg.core.metrics import first_gold_rank, is_correct, rank_scores, set_f1
from tkg.graph.times import Time


def test_the_first_gold_answer_gives_the_rank():
    assert rank_scores(first_gold_rank("xyba", "ab")) == {"hits@1": 0, "hits@10": 1, "mrr": 1 / 3}
    assert rank_scores(11) == {"hits@1": 0, "hits@10": 0, "mrr": 1 / 11}
    assert rank_scores(first_gold_rank([], "a")) == {"hits@1": 0, "hits@10": 0, "mrr": 0}


def test_a_finer_date_is_cut_and_a_coarser_one_misses():
    assert is_correct(Time(2009, 1, 20), Time(2009))
    assert not is_correct(Time(2009), Time(2009, 1))
    assert not is_correct(2009, Time(2009))  # an entity's id


def test_set_f1():
    assert set_f1("ax", "abc") == pytest.approx(0.4)
    assert set_f1("", "a") == 0
