"""Maps a system's name to a lazily imported class and its typed settings."""

from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pkgutil import resolve_name
from typing import Any, Literal

from pydantic import Field

from tkg.configs import read_yaml, shipped
from tkg.core.code_keys import code_digest, plugin_digest
from tkg.core.protocols import Config, Settings
from tkg.errors import SystemFailedError, as_failure, unknown

ENTRY_POINT_GROUP = "tkg.systems"

Profile = Literal["quick", "full"]
TaskName = Literal["qa", "forecast"]


class SystemSpec(Config):
    summary: str
    task: TaskName = "qa"
    implementation: str  # "module:Class"
    settings: str = "tkg.core.protocols:Settings"
    profiles: dict[Profile, dict[str, Any]] = Field(default_factory=dict)
    profiles_from: str | None = None  # another system, for the settings that the two share
    learns: bool = True  # must be fitted first
    uses_gpu: bool = False  # on a cluster with GPU workers, it waits for one
    uses_llm: bool = False  # takes --llm, and answers only the LLM subset

    @property
    def settings_class(self) -> type[Settings]:
        with as_failure("Its settings cannot be loaded."):
            return resolve_name(self.settings)

    def profile(self, name: Profile) -> dict[str, Any]:
        inherited = system(self.profiles_from).profile(name) if self.profiles_from else {}
        fields = self.settings_class.model_fields
        shared = {key: value for key, value in inherited.items() if key in fields}
        return shared | self.profiles.get(name, {})

    def code_digest(self) -> str:
        """Changes with the code that the system runs."""
        modules = (name.partition(":")[0] for name in (self.implementation, self.settings))
        return (code_digest if self.implementation.startswith("tkg.") else plugin_digest)(*modules)

    def create(self, *arguments: Any) -> Any:
        return resolve_name(self.implementation)(*arguments)


@cache
def systems() -> dict[str, SystemSpec]:
    """Ours, and those that other packages offer as entry points to a `SystemSpec`.

    One that cannot be loaded is left out, so that it harms no other. `system` says why.
    """
    theirs = {}
    for point in entry_points(group=ENTRY_POINT_GROUP):
        with suppress(SystemFailedError):
            theirs[point.name] = _loaded(point)
    ours = {name: SystemSpec(**read_yaml(path)) for name, path in shipped("systems").items()}
    return theirs | ours


def names() -> list[str]:
    """With the plugins that cannot be loaded."""
    return list(dict.fromkeys([*sorted(entry_points(group=ENTRY_POINT_GROUP).names), *systems()]))


def system(name: str) -> SystemSpec:
    if name in systems():
        return systems()[name]
    for point in entry_points(group=ENTRY_POINT_GROUP, name=name):
        return _loaded(point)
    raise unknown("system", name, systems())


def _loaded(point: EntryPoint) -> SystemSpec:
    with as_failure(f"The plugin {point.name} cannot be loaded."):
        spec = point.load()
        if not isinstance(spec, SystemSpec):
            raise SystemFailedError(f"The plugin {point.name} offers no SystemSpec.")
        return spec
