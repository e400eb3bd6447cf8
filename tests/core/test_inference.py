import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from tkg.core.nn.inference import infer_in_batches


@pytest.fixture(autouse=True)
def two_threads():
    before = torch.get_num_threads()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(before)


@given(st.lists(st.integers(1, 2_000), max_size=60))
def test_every_text_is_run_once_without_gradients(lengths):
    seen = []
    infer_in_batches(lengths, lambda b: seen.extend((i, torch.is_grad_enabled()) for i in b))
    assert sorted(seen) == [(i, False) for i in range(len(lengths))]


def test_a_failing_batch_raises_and_torch_keeps_its_threads():
    with pytest.raises(ZeroDivisionError):
        infer_in_batches([500] * 20, lambda batch: 1 / 0)
    assert torch.get_num_threads() == 2
