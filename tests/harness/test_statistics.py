import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tkg.harness.report.statistics import Clusters, holm


def singles(count):
    return [str(i) for i in range(count)]


def test_without_clusters_the_interval_is_wilsons():
    values = (np.arange(1000) < 300).astype(float)
    assert Clusters(singles(1000)).interval(values) == pytest.approx([0.2724, 0.3291], abs=2e-4)


def test_copies_within_a_cluster_add_no_confidence():
    values = np.array([1.0, 1, 1, 0, 1, 0, 1, 1])
    copied = Clusters(singles(8) * 50).interval(np.tile(values, 50))
    assert copied == pytest.approx(Clusters(singles(8)).interval(values))


def test_one_cluster_tells_nothing_and_a_perfect_score_has_a_width():
    one = Clusters(["2020"] * 500)
    assert one.interval(np.linspace(0, 1, 500)) == [0, 1]
    assert one.paired(np.ones(500)) == (1, [-1, 1], 1)
    low, high = Clusters(singles(8)).interval(np.ones(8))
    assert 0.5 < low < 0.7 and high == 1


def test_the_paired_test_is_near_the_sign_test_for_single_examples():
    differences = np.array([1.0] * 8 + [-1.0] * 2 + [0.0] * 30)
    assert Clusters(singles(40)).paired(differences).p == pytest.approx(2 * 56 / 1024, abs=0.04)
    assert Clusters(singles(3)).paired(np.ones(3)).p > 0.1
    assert Clusters(singles(5)).paired(np.zeros(5)).p == 1


@given(st.lists(st.tuples(st.sampled_from("abcde"), st.floats(-1, 1)), min_size=1, max_size=40))
def test_intervals_and_tests_agree(examples):
    names, values = zip(*examples, strict=True)
    clusters, values = Clusters(names), np.array(values)
    difference, (low, high), p = clusters.paired(values)
    assert low <= difference <= high
    assert (p < 0.05) == (not low <= 0 <= high)
    low, high = clusters.interval(abs(values))
    assert 0 <= low <= abs(values).mean() <= high <= 1 and low < high


@pytest.mark.parametrize("sizes", [[200] * 2, [200] * 5, [300, 280, 250, 200, 1], [30] * 25])
def test_few_clusters_keep_the_error_rate(sizes):
    rng, ids = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
    clusters, covered, rejected = Clusters(ids.astype(str)), 0, 0
    for _ in range(1000):
        chances = rng.beta(8, 12, (2, len(sizes)))[:, ids]  # two systems, equal on average
        one, other = (rng.random(chances.shape) < chances).astype(float)
        low, high = clusters.interval(one)
        covered += low <= 0.4 <= high
        rejected += clusters.paired(one - other).p < 0.05
    assert covered >= 935 and rejected <= 65


def test_holm():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])
