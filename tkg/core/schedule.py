"""A training budget. Apart from the loop, so that reading settings does not import torch."""

from pydantic import PositiveFloat, PositiveInt

from tkg.core.protocols import Config


class Schedule(Config):
    epochs: PositiveInt
    batch_size: PositiveInt
    learning_rate: PositiveFloat
    patience: PositiveInt = 3  # epochs without a better validation score before stopping
