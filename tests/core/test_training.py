import pytest
import torch

from tkg.core.nn.schedule import Schedule
from tkg.core.nn.training import train
from tkg.errors import HarnessError

SCHEDULE = Schedule(epochs=9, batch_size=4, learning_rate=0.1, patience=2)


def test_it_sees_every_example_stops_early_and_keeps_the_best_epoch():
    model, seen, weights, scores = torch.nn.Linear(1, 1), [], [], iter([0.1, 0.9, 0.5, 0.4, 1.0])

    def loss_of(batch):
        seen.extend(batch)
        return model.weight.sum()

    def validate():
        weights.append(model.weight.item())
        return next(scores)

    train("test", model, SCHEDULE, range(10), loss_of, validate)
    assert sorted(seen) == sorted([*range(10)] * 4)
    assert model.weight.item() == weights[1] != weights[3]


def test_a_loss_that_is_not_a_number_is_an_error():
    model = torch.nn.Linear(1, 1)
    with pytest.raises(HarnessError, match="diverged"):
        train("test", model, SCHEDULE, [1], lambda batch: model.weight.sum() * torch.nan)
