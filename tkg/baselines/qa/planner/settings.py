"""Settings of the planner. The defaults are the `quick` profile."""

from typing import Annotated

from pydantic import Field, PositiveInt

from tkg.core.nn.schedule import Schedule
from tkg.core.protocols import Settings
from tkg.retrievers.settings import MINI_LM


class PlannerSettings(Settings):
    encoder: str = MINI_LM
    max_questions: PositiveInt | None = 26_000  # a seeded subset of the training questions
    schedule: Schedule = Schedule(epochs=1, batch_size=32, learning_rate=2e-4)
    min_confidence: Annotated[float, Field(ge=0, le=1)] = 0.25  # below it, no answer is given
