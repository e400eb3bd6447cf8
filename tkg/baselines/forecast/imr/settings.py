"""Settings of IMR. The defaults are sized for two cores; the `full` profile has the paper's."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, PositiveInt

from tkg.baselines.forecast.settings import NeuralSettings
from tkg.core.nn.schedule import Schedule

# Question matching degree, answer completing level, and path confidence.
Indicator = Literal["qmd", "ac", "pc"]
INDICATORS: tuple[Indicator, ...] = ("qmd", "ac", "pc")


class ImrSettings(NeuralSettings):
    # On ICEWS14, a second pass already fits the entities' own vectors too closely.
    schedule: Schedule = Schedule(epochs=1, batch_size=256, learning_rate=5e-3)
    max_queries: PositiveInt | None = 100_000
    hops: Annotated[int, Field(ge=1, le=4)] = 2
    first_edges: PositiveInt = 600  # sampled from the subject; the paper's 200 starve a hub
    keep: PositiveInt = 30  # paths that go on after each hop
    next_edges: PositiveInt = 15  # sampled from the end of each
    age_decay: NonNegativeFloat = 1.0  # of an edge's sampling weight, per step
    bases: PositiveInt = 8  # that an (entity, time) vector is mixed from
    indicators: Annotated[tuple[Indicator, ...], Field(min_length=1)] = INDICATORS
    over_times: Literal["sum", "mean"] = "sum"  # the authors' code sums; the paper says mean
    smoothing: NonNegativeFloat = 0.01
    margin: NonNegativeFloat = 0.1
    continuity: NonNegativeFloat = 1e-4

    def labels(self) -> list[str]:
        used = [name for name in INDICATORS if name in self.indicators]
        return [
            *[f"{self.hops} hop{'s' * (self.hops > 1)}"] * (self.hops != 2),
            *["+".join(used)] * (len(used) < len(INDICATORS)),
            *["mean over times"] * (self.over_times == "mean"),
        ]
