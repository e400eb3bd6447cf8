"""A suite says which systems run on which questions."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, NonNegativeInt

from tkg.benchmarks.mul2q.recipe import Recipe
from tkg.configs import read_yaml, shipped
from tkg.core.protocols import Config
from tkg.core.registry import Profile
from tkg.errors import unknown
from tkg.graph.dates import DateOrder
from tkg.harness.overrides import validated


class Suite(Config):
    summary: str = ""
    questions: Literal["mul2q", "given"]  # built from the graph, or read from the data's folder
    data: str | None = None
    layout: str | None = None  # the published layout that the data must have
    fallback: str | None = None  # used when the suite's own data cannot be had
    systems: list[str]
    settings: dict[str, Any] = Field(default_factory=dict)  # as for --set
    profiles: dict[Profile, dict[str, Any]] = Field(default_factory=dict)  # likewise
    notes: list[str] = Field(default_factory=list)
    notes_if: dict[str, str] = Field(default_factory=dict)  # system → a note, if it is run
    published: dict[str, dict[str, float]] = Field(default_factory=dict)


class RunSettings(Config):
    """What `--set` can change apart from the systems."""

    llm_subset: NonNegativeInt = 0  # how many of the questions LLMs answer; 0 is all
    date_order: DateOrder | None = None
    benchmark: Recipe = Recipe()


def load_suite(name: str) -> tuple[str, Suite]:
    known = shipped("suites")
    if name not in known and not name.endswith((".yaml", ".yml")):
        raise unknown("suite", name, known)
    path = known.get(name, Path(name))
    return path.stem, validated(Suite, read_yaml(path), str(path))
