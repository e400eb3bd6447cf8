"""Settings of the answerers over graph embeddings. The defaults are the `quick` profile."""

from typing import Annotated, Self

from pydantic import Field, NonNegativeFloat, PositiveInt, model_validator

from tkg.core.nn.schedule import Schedule
from tkg.core.protocols import Config
from tkg.retrievers.settings import MINI_LM, RetrievalSettings


class EmbeddingSettings(Config):
    temporal: bool = True  # False is ComplEx, and leaves the times random
    rank: PositiveInt = 128  # complex dimensions
    negatives: PositiveInt | None = 1_024  # entities sampled per step; None scores them all
    n3_weight: NonNegativeFloat = 0.03
    smoothness_weight: NonNegativeFloat = 1.0
    schedule: Schedule = Schedule(epochs=12, batch_size=1_024, learning_rate=0.06)


class EmbeddingModelSettings(RetrievalSettings):
    encoder: str = MINI_LM
    freeze_encoder: bool = True
    embeddings: EmbeddingSettings = EmbeddingSettings()
    max_questions: PositiveInt | None = 30_000  # a seeded subset of a larger training set
    schedule: Schedule = Schedule(epochs=3, batch_size=96, learning_rate=1.5e-3)


class TempoQRSettings(EmbeddingModelSettings):
    layers: PositiveInt = 2
    heads: PositiveInt = 4
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.0

    @model_validator(mode="after")
    def _heads_divide_width(self) -> Self:
        if 2 * self.embeddings.rank % self.heads:
            raise ValueError("heads must divide twice embeddings.rank")
        return self


class PatkgqaSettings(TempoQRSettings):
    subgraph: bool = True
    types: bool = True
    timeline: bool = True

    def labels(self) -> list[str]:
        parts = ("subgraph", "types", "timeline")
        return super().labels() + [f"no {part}" for part in parts if not getattr(self, part)]
