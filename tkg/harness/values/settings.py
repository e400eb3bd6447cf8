"""What `--set` can change apart from the systems."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, field_validator

from tkg.benchmarks.mul2q.recipe import Recipe
from tkg.core.metrics import Filter
from tkg.graph.read.settings import ReadSettings


class RunSettings(ReadSettings, frozen=True):
    llm_subset: NonNegativeInt = 0  # how many of the questions LLMs answer; 0 is all
    metrics: tuple[str, ...] = ()  # plugins, beside the task's own
    benchmark: Recipe = Recipe()
    train_fraction: Annotated[float, Field(gt=0, le=1)] = 1.0  # of the validation questions too
    disguise: bool = False  # invented names and shifted dates, which no model has memorised
    filter: Filter = "time"
    steps: Literal["single", "multi"] = "single"  # multi: no fact of the scored split is visible

    @field_validator("metrics", mode="before")
    @classmethod
    def _listed(cls, given: object) -> object:
        return given.split(",") if isinstance(given, str) else given

    def labels(self) -> list[str]:
        """How the protocol differs from the default one."""
        labels = [f"{self.filter} filter"] * (self.filter != "time")
        return labels + ["multi-step"] * (self.steps == "multi")

    @property
    def data_key(self) -> str:
        """Equal for settings that score the same examples in the same way."""
        return self.model_dump_json(exclude={"train_fraction"})
