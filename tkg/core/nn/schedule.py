"""A training budget. Apart from the loop, so that reading settings does not import torch."""

from math import ceil
from typing import Self

from pydantic import PositiveFloat, PositiveInt

from tkg.core.protocols import Config


class Schedule(Config):
    epochs: PositiveInt
    batch_size: PositiveInt
    learning_rate: PositiveFloat
    patience: PositiveInt = 3  # epochs without a better validation score before stopping

    def at_least(self, steps: int, examples: int) -> Self:
        """With enough epochs for so many steps: few examples must be seen several times."""
        epochs = ceil(steps / ceil(examples / self.batch_size))
        return self.model_copy(update={"epochs": max(self.epochs, epochs)})
