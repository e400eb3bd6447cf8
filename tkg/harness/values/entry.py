"""A system with its settings."""

from dataclasses import dataclass, field

from tkg.core.protocols import Settings
from tkg.core.registry import SystemSpec
from tkg.harness.values.job import title
from tkg.harness.values.settings import RunSettings


@dataclass(frozen=True)
class Entry:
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
