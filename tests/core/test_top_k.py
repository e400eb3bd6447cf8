import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tkg.core.top_k import top_k


@given(st.lists(st.sampled_from([-np.inf, -1, 0, 1e-12, 2])), st.integers(0, 8))
def test_it_is_the_head_of_a_stable_sort_without_the_unscored(scores, k):
    ranked = sorted(range(len(scores)), key=lambda i: -scores[i])
    assert top_k(np.array(scores), k) == [i for i in ranked if scores[i] > -np.inf][:k]
