"""Maps a system's name to a lazily imported class and its typed settings."""

from functools import cache
from importlib.metadata import entry_points
from pkgutil import resolve_name
from typing import Any, Literal

from pydantic import Field

from tkg.configs import read_yaml, shipped
from tkg.core.cache import code_digest, package_digest
from tkg.core.protocols import Config, Settings
from tkg.errors import unknown

ENTRY_POINT_GROUP = "tkg.systems"

Profile = Literal["quick", "full"]
Task = Literal["qa", "forecast"]


class SystemSpec(Config):
    summary: str
    task: Task = "qa"
    implementation: str  # "module:Class"
    settings: str = "tkg.core.protocols:Settings"
    profiles: dict[Profile, dict[str, Any]] = Field(default_factory=dict)
    profiles_from: str | None = None  # another system, for the settings that the two share
    learns: bool = True  # must be fitted first
    uses_gpu: bool = False  # on a cluster with GPU workers, it waits for one
    uses_llm: bool = False  # takes --llm, and answers only the LLM subset

    @property
    def settings_class(self) -> type[Settings]:
        return resolve_name(self.settings)

    def profile(self, name: Profile) -> dict[str, Any]:
        inherited = system(self.profiles_from).profile(name) if self.profiles_from else {}
        fields = self.settings_class.model_fields
        shared = {key: value for key, value in inherited.items() if key in fields}
        return shared | self.profiles.get(name, {})

    def code_digest(self) -> str:
        """Changes with the code that the system runs: ours, and its own package's."""
        package = self.implementation.partition(":")[0].partition(".")[0]
        own = "" if package == "tkg" else package_digest(package)
        shared = "graph", "core", "prompts", "llm", "retrievers"
        return own + code_digest(*shared, f"baselines/{self.task}", *["agents"] * self.uses_llm)

    def create(self, *arguments: Any) -> Any:
        return resolve_name(self.implementation)(*arguments)


@cache
def systems() -> dict[str, SystemSpec]:
    """Ours, and those that other packages offer as entry points to a `SystemSpec`."""
    ours = {name: SystemSpec(**read_yaml(path)) for name, path in shipped("systems").items()}
    return {point.name: point.load() for point in entry_points(group=ENTRY_POINT_GROUP)} | ours


def system(name: str) -> SystemSpec:
    if name not in systems():
        raise unknown("system", name, systems())
    return systems()[name]
