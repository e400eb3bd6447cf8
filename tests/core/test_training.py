import pytest
import torch

from tkg.core.cache import cached_folder
from tkg.core.nn import checkpoints
from tkg.core.nn.schedule import Schedule
from tkg.core.nn.training import save_weights, train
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


def test_a_killed_fit_goes_on_from_its_last_epoch_to_the_same_weights(empty_cache, monkeypatch):
    monkeypatch.setattr(checkpoints, "_WORTH", 0)

    def fit(key, killed_at=None):
        steps = []

        def build(folder):
            torch.manual_seed(0)
            model = torch.nn.Sequential(torch.nn.Dropout(0.3), torch.nn.Linear(4, 1))
            inputs = torch.randn(20, 4)

            def loss_of(batch):
                steps.append(batch)
                if len(steps) == killed_at:
                    raise KeyboardInterrupt
                return (model(inputs[batch]) - 1).square().mean()

            schedule = Schedule(epochs=3, batch_size=5, learning_rate=0.1)
            for _ in range(2):  # as an ensemble has several loops
                train("", model, schedule, 20, loss_of, lambda: model[1].bias.item())
            save_weights(model, folder / "weights")

        return (cached_folder("models", key, build) / "weights").read_bytes(), len(steps)

    whole, steps = fit("whole")
    with pytest.raises(KeyboardInterrupt):
        fit("killed", 18)  # in the second epoch of the second loop
    assert (steps, fit("killed")) == (24, (whole, 8))
    assert not list(empty_cache.glob("models/*checkpoints"))
