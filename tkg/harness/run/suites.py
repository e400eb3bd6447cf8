"""A suite says which systems run on which questions, or forecast which facts."""

from pathlib import Path
from typing import Any

from pydantic import Field, NonNegativeInt

from tkg.benchmarks.sources import PLUGIN_GROUP, REGISTERED
from tkg.configs import read_yaml, shipped
from tkg.core import plugins
from tkg.core.protocols import Config
from tkg.core.registry import Profile, TaskName
from tkg.errors import HarnessError, unknown
from tkg.harness.run.overrides import validated
from tkg.harness.tasks.protocols import Questions
from tkg.harness.values.run import Published


class Suite(Config):
    summary: str = ""
    questions: Questions
    data: str | list[str] | None = None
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


def load_suite(name: str, extending: tuple[Path, ...] = ()) -> tuple[str, Suite]:
    known = shipped("suites")
    if name not in known and not name.endswith((".yaml", ".yml")):
        raise unknown("suite", name, known)
    path = known.get(name, Path(name))
    if path.resolve() in extending:
        raise HarnessError(f"{path} extends itself.")
    values = _with_paths(read_yaml(path), path.parent)
    if (base := values.pop("extends", None)) is not None:  # its keys, unless they are given here
        _, inherited = load_suite(str(base), (*extending, path.resolve()))
        values = inherited.model_dump(exclude_unset=True) | values
    return path.stem, validated(Suite, values, str(path))


def located(name: str, folder: Path) -> str:
    """The absolute path of what lies in a folder under a name, or else the name."""
    prefix, path = ("hf:", name[3:]) if name.startswith("hf:") else ("", name)
    if (
        name not in (*REGISTERED, *plugins.offered(PLUGIN_GROUP))
        and path
        and (folder / path).exists()
    ):
        return f"{prefix}{(folder / path).resolve()}"
    return plugins.absolute(name, folder)


def _with_paths(value: Any, folder: Path, key: str = "") -> Any:
    """A suite's paths are relative to its file."""
    if isinstance(value, dict):
        return {k: _with_paths(v, folder, str(k).rpartition(".")[2]) for k, v in value.items()}
    if isinstance(value, list):
        return [_with_paths(each, folder, key) for each in value]
    if not isinstance(value, str):
        return value
    if key in ("systems", "metrics"):
        return plugins.absolute(value, folder)
    is_path = {"extends": "." in value, "llm": value.startswith("hf:")}
    return (
        located(value, folder)
        if is_path.get(key, key in ("data", "fallback", "encoder"))
        else value
    )
