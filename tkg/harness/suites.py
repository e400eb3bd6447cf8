"""A suite says which systems run on which questions, or forecast which facts."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, NonNegativeInt

from tkg.benchmarks.mul2q.recipe import Recipe
from tkg.configs import read_yaml, shipped
from tkg.core.metrics import Filter
from tkg.core.protocols import Config
from tkg.core.registry import Profile, Task
from tkg.errors import unknown
from tkg.graph.dates import DateOrder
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


class RunSettings(Config):
    """What `--set` can change apart from the systems."""

    llm_subset: NonNegativeInt = 0  # how many of the questions LLMs answer; 0 is all
    date_order: DateOrder | None = None
    benchmark: Recipe = Recipe()
    disguise: bool = False  # invented names and shifted dates, which no model has memorised
    filter: Filter = "time"
    steps: Literal["single", "multi"] = "single"  # multi: no fact of the scored split is visible

    def labels(self) -> list[str]:
        labels = [f"{self.filter} filter"] * (self.filter != "time")
        return labels + ["multi-step"] * (self.steps == "multi")


def load_suite(name: str) -> tuple[str, Suite]:
    known = shipped("suites")
    if name not in known and not name.endswith((".yaml", ".yml")):
        raise unknown("suite", name, known)
    path = known.get(name, Path(name))
    return path.stem, validated(Suite, read_yaml(path), str(path))
