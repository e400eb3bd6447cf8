"""Settings of the ranker."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, PositiveInt

from tkg.core.nn.schedule import Schedule
from tkg.core.protocols import Settings


class RankerSettings(Settings):
    candidates: PositiveInt = 100  # per query, besides the answers that held at the last step
    negatives: Annotated[int, Field(ge=4)] = 32  # wrong candidates kept for training, per query
    max_queries: PositiveInt = 200_000  # the latest ones are trained on
    width: Annotated[int, Field(ge=2)] = 128
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    networks: PositiveInt = 1  # trained apart, and averaged
    schedule: Schedule = Schedule(epochs=3, batch_size=256, learning_rate=1e-2)
    weight_decay: NonNegativeFloat = 0.3
    learn_from_valid: bool = False  # published systems learn from the training split alone
    names: bool = False  # and do not read the entities' names

    def labels(self) -> list[str]:
        return ["learns from validation"] * self.learn_from_valid + ["names"] * self.names
