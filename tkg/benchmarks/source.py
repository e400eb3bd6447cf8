"""A data set that was found, and the ways to read it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from tkg.benchmarks.forecast.timeline import Timeline
from tkg.core.cache import digest
from tkg.graph.graph import Graph, SetAside
from tkg.graph.read.options import DEFAULTS, ReadOptions
from tkg.graph.read.questions import QuestionRow


@dataclass(frozen=True)
class Source:
    name: str
    key: str  # changes whenever the files, or the way to read them, change
    read: Callable[[], tuple[Graph, SetAside]]
    questions: Callable[..., list[QuestionRow]] | None = None
    notes: tuple[str, ...] = ()
    layout: str | None = None  # of a published question set
    split_events: Callable[[], Timeline] | None = None  # of a published forecasting set
    # By language, what reads the entities' names in it, by key.
    labels: Mapping[str, Callable[[], Mapping[str, str]]] = field(default_factory=dict)
    options: ReadOptions = DEFAULTS
    with_times_of_day: Callable[[], tuple[Graph, list[str]]] | None = None  # reads a table again

    def for_forecasting(self) -> tuple[Graph, list[str]]:
        """The facts in their order within a day, and notes on that."""
        graph, set_aside = self.read()
        return (
            self.with_times_of_day() if self.with_times_of_day and set_aside.timed else (graph, [])
        )

    def timeline(self) -> Timeline:
        if self.split_events:
            return self.split_events()
        graph, notes = self.for_forecasting()
        found = Timeline.split_by_time(graph)
        return replace(found, notes=[*notes, *found.notes])

    def for_training(self) -> Source:
        """Without a user's test questions, which then need no answers."""
        if self.layout or not (read := self.questions):
            return self
        return replace(
            self,
            key=digest(self.key, "for training"),
            questions=lambda: [row for row in read(labelled=False) if row.split != "test"],
        )
