"""Maps a system's name to a lazily imported class and its typed settings."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal

from pydantic import Field

from tkg.configs import read_yaml, shipped
from tkg.core import plugins
from tkg.core.code_keys import code_digest, plugin_digest
from tkg.core.protocols import Config, Settings
from tkg.errors import HarnessError, SystemFailedError, as_failure, unknown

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
    takes: tuple[float, int] | None = None  # seconds, on so many examples: `quick`, two cores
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
    for name in plugins.offered(ENTRY_POINT_GROUP):
        with suppress(HarnessError):
            theirs[name] = _loaded(name)
    ours = {name: SystemSpec(**read_yaml(path)) for name, path in shipped("systems").items()}
    return theirs | ours


def names() -> list[str]:
    """With the plugins that cannot be loaded."""
    return list(dict.fromkeys([*plugins.offered(ENTRY_POINT_GROUP), *systems()]))


def system(name: str) -> SystemSpec:
    """A registered one, or a class that is named as `module:Class` or `file.py:Class`."""
    if name in systems():
        return systems()[name]
    if name in names() or plugins.is_reference(name):
        return _loaded(name)
    raise unknown("system", name, systems())


def shown_as(name: str) -> str:
    """A class goes by its module, wherever its file lies."""
    return Path(name).name.replace(".py:", ":") if plugins.is_reference(name) else name


def _loaded(name: str) -> SystemSpec:
    found = plugins.load(ENTRY_POINT_GROUP, "system", name)
    if isinstance(found, SystemSpec):
        return found
    if not (isinstance(found, type) and (hasattr(found, "score") or hasattr(found, "predict"))):
        raise SystemFailedError(f"{name} is no SystemSpec, and no class with `predict` or `score`.")
    settings = getattr(found, "settings_class", Settings)
    return SystemSpec(
        summary=(found.__doc__ or name).strip().partition("\n")[0].rstrip("."),
        task="qa" if hasattr(found, "predict") else "forecast",
        implementation=f"{found.__module__}:{found.__qualname__}",
        settings=f"{settings.__module__}:{settings.__qualname__}",
        learns=hasattr(found, "fit"),
    )
