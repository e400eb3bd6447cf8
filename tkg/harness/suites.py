"""A suite says which systems run on which questions, or forecast which facts."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt

from tkg.benchmarks.mul2q.recipe import Recipe
from tkg.configs import read_yaml, shipped
from tkg.core.metrics import Filter
from tkg.core.protocols import Config
from tkg.core.registry import Profile, Task
from tkg.errors import unknown
from tkg.graph.read.settings import ReadSettings
from tkg.harness.overrides import validated

Published = dict[str, dict[str, float]]  # system → metric → value


class Suite(Config):
    summary: str = ""
    # Built from the graph, read from the data's folder, or the graph's own latest facts.
    questions: Literal["mul2q", "given", "forecast"]
    data: str | None = None
    layout: str | None = None  # the published layout that the data must have
    fallback: str | None = None  # used when the suite's own data cannot be had
    systems: list[str]
    seeds: list[NonNegativeInt] = Field(default=[0], min_length=1)
    study: str = ""  # what the variants differ in; a suite that names it gets a plot
    study_slice: str = ""  # in the place of variants: the breakdown that the study is about
    variants: dict[str, dict[str, Any]] = Field(default_factory=dict)  # each system runs with each
    settings: dict[str, Any] = Field(default_factory=dict)  # as for --set
    profiles: dict[Profile, dict[str, Any]] = Field(default_factory=dict)  # likewise
    notes: list[str] = Field(default_factory=list)
    notes_if: dict[str, str] = Field(default_factory=dict)  # system → a note, if it is run
    published: Published = Field(default_factory=dict)
    published_on: dict[str, Published] = Field(default_factory=dict)  # by registered data set

    @property
    def task(self) -> Task:
        return "forecast" if self.questions == "forecast" else "qa"


class RunSettings(ReadSettings):
    """What `--set` can change apart from the systems."""

    llm_subset: NonNegativeInt = 0  # how many of the questions LLMs answer; 0 is all
    benchmark: Recipe = Recipe()
    train_fraction: Annotated[float, Field(gt=0, le=1)] = 1.0  # of the validation questions too
    disguise: bool = False  # invented names and shifted dates, which no model has memorised
    filter: Filter = "time"
    steps: Literal["single", "multi"] = "single"  # multi: no fact of the scored split is visible

    def labels(self) -> list[str]:
        labels = [f"{self.filter} filter"] * (self.filter != "time")
        return labels + ["multi-step"] * (self.steps == "multi")

    @property
    def data_key(self) -> str:
        """Equal for settings that score the same examples in the same way."""
        return self.model_dump_json(exclude={"train_fraction"})


def load_suite(name: str) -> tuple[str, Suite]:
    known = shipped("suites")
    if name not in known and not name.endswith((".yaml", ".yml")):
        raise unknown("suite", name, known)
    path = known.get(name, Path(name))
    values = read_yaml(path)
    if (base := values.pop("extends", None)) is not None:  # its keys, unless they are given here
        if str(base) not in known:
            raise unknown("suite", str(base), known)
        values = load_suite(base)[1].model_dump(exclude_unset=True) | values
    return path.stem, validated(Suite, values, str(path))
