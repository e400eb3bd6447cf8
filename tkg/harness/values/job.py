"""One system, variant and seed of a run."""

from typing import Any
from urllib.parse import quote

from pydantic import BaseModel

GIVEN = "given predictions"  # the variant of predictions that were made elsewhere


class Job(BaseModel, frozen=True):
    system: str
    variant: str
    seed: int
    label: str = ""  # which of the suite's variants this is
    benchmark: dict[str, Any] | None = None  # where a variant has another than the run's first
    data: str = ""  # the data set's name, in a run on several
    system_key: str = ""  # of its code, prompts and settings
    key: str = ""  # of those, its data and its seed
    seconds: dict[str, float] = {}
    errors: int = 0
    cause: str = ""  # of the first error
    device: str = ""  # where torch ran it, and in which precision
    bytes: int | None = None  # of its predictions
    stored_as: str | None = None  # its file, if the system has been renamed since

    @property
    def title(self) -> str:
        return title(self.system, self.label)

    @property
    def entry_id(self) -> str:
        """What it shares with its other seeds alone."""
        return f"{self.title} on {self.data}" if self.data else self.title

    @property
    def is_shortcut(self) -> bool:
        return self.system.startswith("shortcut-")

    def labelled(self, label: str) -> Job:
        return self.model_copy(update={"label": title(self.label, label).lstrip(", ")})

    @property
    def qualifiers(self) -> list[str]:
        """What its title leaves out: the model, the protocol, and any help that it gets."""
        return [
            part for part in self.variant.split(", ") if part not in [*self.label.split(", "), ""]
        ]

    @property
    def is_incomplete(self) -> bool:
        """A file of given predictions is final, whatever it leaves out."""
        return self.errors > 0 and self.variant != GIVEN

    @property
    def file(self) -> str:
        stem = quote(title(self.data, self.title).lstrip(", ").replace(", ", "-"), safe="=+")
        return self.stored_as or f"{stem}-seed{self.seed}.jsonl"


def title(system: str, label: str) -> str:
    """What tells an entry from every other in its run."""
    return f"{system}, {label}" if label else system


def qualified(name: str, qualifiers: list[str]) -> str:
    return f"{name} ({', '.join(qualifiers)})" if qualifiers else name
