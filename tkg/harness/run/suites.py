"""A suite says which systems run on which questions, or forecast which facts."""

from pathlib import Path
from typing import Any

from pydantic import Field, NonNegativeInt

from tkg.configs import read_yaml, shipped
from tkg.core.protocols import Config
from tkg.core.registry import Profile, TaskName
from tkg.errors import unknown
from tkg.harness.run.overrides import validated
from tkg.harness.tasks.protocols import Questions
from tkg.harness.values.run import Published


class Suite(Config):
    summary: str = ""
    questions: Questions
    data: str | None = None
    layout: str | None = None  # the published layout that the data must have
    fallback: str | None = None  # used when the suite's own data cannot be had
    systems: list[str]
    seeds: list[NonNegativeInt] = Field(default=[0], min_length=1)
    study: str = ""  # what the variants differ in; a suite that names it gets a plot
    study_slice: str = ""  # in the place of variants: the breakdown that the study is about
    variants: dict[str, dict[str, Any]] = Field(default_factory=dict)  # each system runs with each
    only_with: dict[str, list[str]] = Field(default_factory=dict)  # system → its only variants
    settings: dict[str, Any] = Field(default_factory=dict)  # as for --set
    profiles: dict[Profile, dict[str, Any]] = Field(default_factory=dict)  # likewise
    notes: list[str] = Field(default_factory=list)
    notes_if: dict[str, str] = Field(default_factory=dict)  # system → a note, if it is run
    published: Published = Field(default_factory=dict)
    published_on: dict[str, Published] = Field(default_factory=dict)  # by registered data set

    @property
    def task(self) -> TaskName:
        return "forecast" if self.questions == "forecast" else "qa"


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
