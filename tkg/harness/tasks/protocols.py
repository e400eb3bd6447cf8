"""All that the rest of the harness knows of a task."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from tkg.benchmarks.sources import Source
from tkg.benchmarks.storage import Card
from tkg.graph.graph import Graph
from tkg.graph.times import Time
from tkg.harness.values.entry import Entry
from tkg.harness.values.outcome import Outcome
from tkg.harness.values.run import Scoring
from tkg.harness.values.settings import RunSettings

# Built from the graph, read from the data's folder, or the graph's own latest facts.
Questions = Literal["mul2q", "given", "forecast"]


@dataclass(frozen=True)
class Selection:
    """Which examples of some data a run scores, and how."""

    questions: Questions
    settings: RunSettings
    split: str
    limit: int | None


@dataclass(frozen=True)
class Training:
    """What a system learns from."""

    graph: Graph
    key: str  # changes with anything that `arguments` can give
    arguments: Callable[[Entry, int], tuple[object, ...]]  # of `fit`, for an entry and a seed
    before: Time | None = None  # no fact from this time on is among them


class Yardstick(NamedTuple):
    """What can be scored without reasoning about time. It is no system."""

    note: str
    run: Callable[[], Outcome]


class Evaluation(Protocol):
    """The examples of a run. Until a job needs them, only the card is read."""

    @property
    def name(self) -> str: ...
    @property
    def card(self) -> Card: ...
    @property
    def notes(self) -> list[str]: ...
    @property
    def selection(self) -> Selection: ...
    @property
    def size(self) -> int:
        """How many examples the split has."""

    @property
    def training(self) -> Training: ...
    @property
    def yardsticks(self) -> Mapping[str, Yardstick]: ...

    def predict(self, system: Any, entry: Entry) -> Outcome: ...

    def read_predictions(self, path: Path) -> Outcome:
        """Of a file that was made elsewhere."""

    def export(self) -> tuple[Graph, dict[str, Any]]:
        """The graph, and each split as an Arrow table."""


class Task(Protocol):
    does: str  # ends a sentence about one of its systems
    scoring: Scoring

    def protocol(self, settings: RunSettings) -> dict[str, Any]:
        """What a run's config keeps of the settings. Those of another task are refused."""

    def create(self, entry: Entry, graph: Graph, seed: int) -> Any:
        """The system, not yet fitted."""

    def evaluation(self, source: Source, selection: Selection) -> Evaluation: ...

    def training(self, source: Source, before: str | None = None) -> Training:
        """For a model that is to be used, and not scored."""
