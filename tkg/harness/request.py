"""Turns the options of `harness run` into a checked plan, before anything slow starts."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tkg.core import registry
from tkg.core.protocols import Settings
from tkg.core.registry import Profile, SystemSpec, Task
from tkg.errors import HarnessError, unknown
from tkg.harness.overrides import configured
from tkg.harness.store import title
from tkg.harness.suites import RunSettings, Suite, load_suite

_DOES = {"qa": "answers questions, and does not forecast", "forecast": "only forecasts"}


@dataclass(frozen=True)
class Request:
    """The options of `harness run`."""

    suite: str
    systems: list[str] | None = None
    data: str | None = None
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


@dataclass(frozen=True)
class Entry:
    """A system with its settings."""

    name: str
    spec: SystemSpec
    settings: Settings
    variant: str
    label: str = ""  # which of the suite's variants this is
    helpers: tuple[Entry, ...] = ()
    run: RunSettings = field(default_factory=RunSettings)  # a variant may change these too

    @property
    def title(self) -> str:
        return title(self.name, self.label)

    @property
    def gets_gold_links(self) -> bool:
        return getattr(self.settings, "linking", None) == "gold"


@dataclass(frozen=True)
class RunPlan:
    request: Request
    suite_name: str
    suite: Suite
    settings: RunSettings
    entries: list[Entry]

    @property
    def seeds(self) -> list[int]:
        return sorted(set(self.request.seeds or self.suite.seeds))


def plan_run(request: Request) -> RunPlan:
    suite_name, suite = load_suite(request.suite)
    names = request.systems or ([] if request.predictions else suite.systems)
    specs = {name: registry.system(name) for name in names}
    llm = {key: value for key in ("llm", "model") if (value := getattr(request, key))}
    if llm and not any(spec.uses_llm for spec in specs.values()):
        raise HarnessError(f"--{next(iter(llm))} has no effect: none of the systems uses an LLM.")
    values = _overlaid(suite.settings, suite.profiles.get(request.profile, {}), request.settings)
    settings = _suited(run_settings(values), suite.task)
    entries = []
    for name in specs:
        for label, changes in (suite.variants or {"": {}}).items():
            entry = entry_for(name, suite.task, request.profile, _overlaid(values, llm, changes))
            labels = [label, *entry.settings.labels(), *_suited(entry.run, suite.task).labels()]
            if entry.run.train_fraction < 1 and "train_fraction" not in changes:
                labels.append(f"train_fraction={entry.run.train_fraction:g}")
            variant = ", ".join(dict.fromkeys(filter(None, labels)))
            entries.append(replace(entry, variant=variant, label=label))
    specs |= {helper.name: helper.spec for entry in entries for helper in entry.helpers}
    for changes in (request.settings, *suite.variants.values()):
        check_keys(changes, specs)
    return RunPlan(request, suite_name, suite, settings, entries)


def _overlaid(*layers: dict[str, Any]) -> dict[str, Any]:
    """A later layer wins, also where an earlier one sets the same key for a single system."""
    values: dict[str, Any] = {}
    for layer in layers:
        replaced = {f"{name}.{key}" for name in registry.systems() for key in layer}
        values = {k: v for k, v in values.items() if k not in replaced and k not in layer} | layer
    return values


def _suited(settings: RunSettings, task: Task) -> RunSettings:
    if settings.labels() and task == "qa":
        raise HarnessError("The settings filter and steps apply only to forecasting.")
    if (settings.disguise or settings.train_fraction < 1) and task != "qa":
        raise HarnessError("The settings disguise and train_fraction apply only to questions.")
    return settings


def run_settings(values: dict[str, Any]) -> RunSettings:
    ours = {key: value for key, value in values.items() if _head(key) in RunSettings.model_fields}
    return configured(RunSettings, "--set", ours)


def entry_for(name: str, task: Task, profile: Profile, values: dict[str, Any]) -> Entry:
    spec = registry.system(name)
    if spec.task != task:
        fitting = ", ".join(n for n, other in registry.systems().items() if other.task == task)
        raise HarnessError(f"{name} {_DOES[spec.task]}. Choose from: {fitting}.")
    settings = settings_for(name, profile, values)
    if circular := [helper for helper in settings.helpers() if registry.system(helper).uses_llm]:
        raise HarnessError(f"{name} cannot call {circular[0]}, which uses an LLM itself.")
    helpers = tuple(entry_for(helper, "qa", profile, values) for helper in settings.helpers())
    return Entry(name, spec, settings, "", helpers=helpers, run=run_settings(values))


def settings_for(name: str, profile: Profile, values: dict[str, Any]) -> Settings:
    """A bare key sets every system that has it; `system.key` sets one, and wins."""
    spec = registry.system(name)
    fields = spec.settings_class.model_fields
    shared = {key: value for key, value in values.items() if _head(key) in fields}
    own = {key.partition(".")[2]: value for key, value in values.items() if _head(key) == name}
    return configured(spec.settings_class, name, spec.profile(profile), shared, own).resolved()


def check_keys(values: dict[str, Any], specs: dict[str, SystemSpec]) -> None:
    known = {*RunSettings.model_fields, *specs}
    if any(_head(key) not in known for key in values):  # it imports the systems' settings
        known.update(*(spec.settings_class.model_fields for spec in specs.values()))
    for key in values:
        if _head(key) not in known:
            raise unknown("setting", _head(key), known)


def _head(key: str) -> str:
    return key.partition(".")[0]
