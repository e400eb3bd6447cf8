"""Turns the options of `harness run` into a checked plan, before anything slow starts."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tkg.core import registry
from tkg.core.protocols import Settings
from tkg.core.registry import Profile, SystemSpec, TaskName
from tkg.errors import HarnessError, SystemFailedError, unknown
from tkg.harness.run.overrides import configured, validated
from tkg.harness.run.suites import Suite, load_suite
from tkg.harness.tasks.own_metrics import with_metrics
from tkg.harness.tasks.protocols import Task
from tkg.harness.tasks.registry import TASKS, system_for
from tkg.harness.values.entry import Entry
from tkg.harness.values.settings import RunSettings


@dataclass(frozen=True)
class Request:
    """The options of `harness run`."""

    suite: str
    systems: list[str] | None = None
    data: str | list[str] | None = None
    profile: Profile = "quick"
    limit: int | None = None
    split: str = "test"
    seeds: list[int] | None = None  # None: the suite's
    llm: str | None = None
    model: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    out: Path | None = None
    predictions: list[Path] = field(default_factory=list)  # made elsewhere, and only scored
    scheduler: str | None = None
    spelled_out: dict[str, Any] | None = None  # the suite, as a run that is repeated had it


@dataclass(frozen=True)
class RunPlan:
    request: Request
    suite_name: str
    suite: Suite
    settings: RunSettings
    entries: list[Entry]
    failures: dict[str, str]  # by name, the systems whose code cannot be loaded

    @property
    def task(self) -> Task:
        return TASKS[self.suite.task]

    @property
    def data_sets(self) -> list[str | None]:
        """None stands for the suite's only one, which may fall back to another."""
        named = self.request.data
        if named is None and isinstance(self.suite.data, list):
            named = self.suite.data
        return list(dict.fromkeys(named)) if isinstance(named, list) else [named]

    @property
    def seeds(self) -> list[int]:
        return sorted(set(self.request.seeds or self.suite.seeds))


def plan_run(request: Request) -> RunPlan:
    if request.spelled_out:
        suite_name, suite = request.suite, validated(Suite, request.spelled_out, request.suite)
    else:
        suite_name, suite = load_suite(request.suite)
    names = request.systems or ([] if request.predictions else suite.systems)
    specs, failures = _loadable(names)
    if failures and not specs:
        raise SystemFailedError("\n".join(f"{n} failed: {why}" for n, why in failures.items()))
    llm = {key: value for key in ("llm", "model") if (value := getattr(request, key))}
    if llm and not failures and not any(spec.uses_llm for spec in specs.values()):
        raise HarnessError(f"--{next(iter(llm))} has no effect: none of the systems uses an LLM.")
    values = _overlaid(suite.settings, suite.profiles.get(request.profile, {}), request.settings)
    entries = [
        _labelled(
            entry_for(name, suite.task, request.profile, _overlaid(values, llm, own)), label, own
        )
        for name in specs
        for label, own in (suite.variants or {"": {}}).items()
        if label in suite.only_with.get(name, [label])
    ]
    settings = run_settings(values)
    for each in (settings, *(entry.run for entry in entries)):
        TASKS[suite.task].protocol(each)  # which refuses the settings of another task
    with_metrics(TASKS[suite.task].scoring, settings.metrics)  # which must load
    helpers = [helper.name for entry in entries for helper in entry.helpers]
    for changes in () if failures else (request.settings, *suite.variants.values()):
        check_keys(changes, [*specs, *helpers])
    return RunPlan(request, suite_name, suite, settings, entries, failures)


def _loadable(names: Iterable[str]) -> tuple[dict[str, SystemSpec], dict[str, str]]:
    """The systems whose settings can be imported, and why each other's cannot."""
    specs, failures = {}, {}
    for name in names:
        try:
            _ = registry.system(name).settings_class
            specs[name] = registry.system(name)
        except SystemFailedError as error:
            failures[registry.shown_as(name)] = str(error)
    return specs, failures


def _labelled(entry: Entry, label: str, changes: dict[str, Any]) -> Entry:
    labels = [label, *entry.settings.labels(), *entry.run.labels()]
    if entry.run.train_fraction < 1 and "train_fraction" not in changes:
        labels.append(f"train_fraction={entry.run.train_fraction:g}")
    return replace(entry, variant=", ".join(dict.fromkeys(filter(None, labels))), label=label)


def _overlaid(*layers: dict[str, Any]) -> dict[str, Any]:
    """A later layer wins, also where an earlier one sets the same key for a single system."""
    values: dict[str, Any] = {}
    for layer in layers:
        replaced = {f"{name}.{key}" for name in registry.systems() for key in layer}
        values = {k: v for k, v in values.items() if k not in replaced and k not in layer} | layer
    return values


def run_settings(values: dict[str, Any]) -> RunSettings:
    ours = {key: value for key, value in values.items() if _head(key) in RunSettings.model_fields}
    return configured(RunSettings, "--set", ours)


def entry_for(name: str, task: TaskName, profile: Profile, values: dict[str, Any]) -> Entry:
    spec, settings = system_for(task, name), settings_for(name, profile, values)
    if circular := [helper for helper in settings.helpers() if registry.system(helper).uses_llm]:
        raise HarnessError(f"{name} cannot call {circular[0]}, which uses an LLM itself.")
    helpers = tuple(entry_for(helper, "qa", profile, values) for helper in settings.helpers())
    return Entry(
        registry.shown_as(name), spec, settings, "", helpers=helpers, run=run_settings(values)
    )


def settings_for(name: str, profile: Profile, values: dict[str, Any]) -> Settings:
    """A bare key sets every system that has it; `system.key` sets one, and wins."""
    spec = registry.system(name)
    fields = spec.settings_class.model_fields
    shared = {key: value for key, value in values.items() if _head(key) in fields}
    own = {
        key.partition(".")[2]: value
        for key, value in values.items()
        if _head(key) == registry.shown_as(name)
    }
    return configured(spec.settings_class, name, spec.profile(profile), shared, own).resolved()


def check_keys(values: dict[str, Any], systems: Iterable[str] = ()) -> None:
    names = list(systems)
    known = {*RunSettings.model_fields, *map(registry.shown_as, names)}
    if any(_head(key) not in known for key in values):  # it imports the systems' settings
        known.update(*(spec.settings_class.model_fields for spec in _loadable(names)[0].values()))
    for key in values:
        if _head(key) not in known:
            raise unknown("setting", _head(key), known)


def _head(key: str) -> str:
    return key.partition(".")[0]
