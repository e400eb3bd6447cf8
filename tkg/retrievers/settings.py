"""Settings of the systems that link questions to the graph."""

from typing import Annotated

from pydantic import Field, PositiveInt

from tkg.core.nn.schedule import Schedule
from tkg.core.protocols import Config, Linking, Settings

MINI_LM = "sentence-transformers/all-MiniLM-L6-v2"


class RecogniserSettings(Config):
    encoder: str = MINI_LM
    max_questions: PositiveInt | None = 6_400  # a seeded subset of the training questions
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.0
    schedule: Schedule = Schedule(epochs=1, batch_size=32, learning_rate=3e-4)


class RetrievalSettings(Settings):
    linking: Linking = "predicted"
    recogniser: RecogniserSettings = RecogniserSettings()
    max_facts: PositiveInt = 256  # the most relevant facts of a larger subgraph are kept

    def labels(self) -> list[str]:
        return ["linking=gold"] if self.linking == "gold" else []
