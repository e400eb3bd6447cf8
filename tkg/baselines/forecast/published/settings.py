"""Their settings. The defaults are sized for two cores; the `full` profiles have the papers'."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, PositiveInt

from tkg.baselines.forecast.settings import NeuralSettings
from tkg.core.nn.schedule import Schedule

Share = Annotated[float, Field(ge=0, le=1)]


class EmbeddingSettings(NeuralSettings):
    dimension: Annotated[int, Field(ge=4, multiple_of=4)] = 128
    schedule: Schedule = Schedule(epochs=3, batch_size=512, learning_rate=0.02)
    max_queries: PositiveInt | None = 130_000
    dropout: Share = 0.3


class TTransESettings(EmbeddingSettings):
    margin: NonNegativeFloat = 1.0
    negatives: PositiveInt = 1


class DESimplESettings(EmbeddingSettings):
    same_step: PositiveInt = 512
    temporal_share: Annotated[float, Field(gt=0, lt=1)] = 0.125  # of each vector


class TNTComplExSettings(EmbeddingSettings):
    n3: NonNegativeFloat = 0.02
    smoothness: NonNegativeFloat = 0.01


class CyGNetSettings(EmbeddingSettings):
    schedule: Schedule = Schedule(epochs=2, batch_size=512, learning_rate=0.01)
    copy_share: Share = 0.8  # α


class RENetSettings(EmbeddingSettings):
    dimension: Annotated[int, Field(ge=4, multiple_of=4)] = 64
    schedule: Schedule = Schedule(epochs=3, batch_size=512, learning_rate=0.01)
    same_step: PositiveInt = 128
    window: PositiveInt = 5  # an entity's latest steps with facts
    edges: PositiveInt = 10  # of each such step


class TangoSettings(EmbeddingSettings):
    dimension: Annotated[int, Field(ge=4, multiple_of=4)] = 64
    schedule: Schedule = Schedule(epochs=3, batch_size=1024, learning_rate=0.02)
    same_step: PositiveInt = 1024
    scoring_batch: PositiveInt = 2048
    window: PositiveInt = 4  # steps that the equation is solved over
    solver: Literal["euler", "midpoint", "rk4"] = "euler"
    layers: PositiveInt = 1
    jump: NonNegativeFloat = 0.1  # the weight of the graph transition layer


class WalkSettings(NeuralSettings):
    dimension: Annotated[int, Field(ge=4, multiple_of=4)] = 32
    schedule: Schedule = Schedule(epochs=1, batch_size=128, learning_rate=0.01)
    max_queries: PositiveInt | None = 60_000
    same_step: PositiveInt = 8
    scoring_batch: PositiveInt = 128
    hops: Annotated[int, Field(ge=1, le=4)] = 2
    first_edges: PositiveInt = 150
    next_edges: PositiveInt = 15
    keep: PositiveInt = 30  # xERTE's edges after pruning; TITer's beam


class XerteSettings(WalkSettings):
    own_share: Share = 0.5  # γ: of a node's own vector, against its neighbours'


class TiterSettings(WalkSettings):
    schedule: Schedule = Schedule(epochs=2, batch_size=128, learning_rate=0.004)
    max_queries: PositiveInt | None = 130_000
    first_edges: PositiveInt = 80
    rollouts: PositiveInt = 8  # per training query
    entropy: NonNegativeFloat = 0.02
    time_shaping: bool = True
