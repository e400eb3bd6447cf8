import numpy as np
import pytest

from tkg.harness.report.statistics import bootstrap_intervals, holm, paired_p_value


def singles(count):
    return [str(i) for i in range(count)]


def test_without_clusters_the_interval_is_the_textbook_one():
    values = (np.arange(1000) < 300).astype(float)[:, None]
    margin = 1.96 * (0.3 * 0.7 / 1000) ** 0.5
    [interval] = bootstrap_intervals(values, singles(1000))
    assert interval == pytest.approx([0.3 - margin, 0.3 + margin], abs=0.003)


def test_copies_within_a_cluster_add_no_confidence():
    values = np.array([1.0, 1, 1, 0, 1, 0, 1, 1])
    copies, clusters = np.tile(values, 50), singles(8) * 50
    assert bootstrap_intervals(copies[:, None], clusters) == bootstrap_intervals(
        values[:, None], singles(8)
    )
    assert paired_p_value(copies, clusters) == paired_p_value(values, singles(8))


def test_the_paired_test_is_the_sign_test_for_single_examples():
    differences = np.array([1.0] * 8 + [-1.0] * 2 + [0.0] * 30)
    assert paired_p_value(differences, singles(40)) == pytest.approx(2 * 56 / 1024, abs=0.01)
    assert paired_p_value(np.zeros(5), singles(5)) == 1


def test_holm():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])
