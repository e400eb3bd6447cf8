"""A graph of events with its splits, in memory and on disk."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from tkg.benchmarks.arrow import datasets_library, load_graph, load_table, numbers, save_graph
from tkg.benchmarks.benchmark import Figure
from tkg.benchmarks.storage import Card
from tkg.core.cache import cached_folder, digest
from tkg.core.code_keys import code_digest
from tkg.graph.events import as_events, last_share_begins
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time

SPLITS = ("train", "valid", "test")


@dataclass(frozen=True)
class Timeline:
    graph: Graph
    splits: dict[str, Ints]  # sorted fact ids; a published set may list a fact twice
    notes: list[str] = field(default_factory=list)

    @classmethod
    def split_by_time(cls, graph: Graph) -> Timeline:
        """80/10/10, and never inside a timestamp."""
        events, observed, notes = as_events(graph)
        scored = replace(events, columns=events.columns[:, observed])
        valid_from, test_from = last_share_begins(scored, 0.2, 0.1)
        cuts = scored.start.searchsorted([valid_from.first, test_from.first])
        notes.append(f"Split by time: validation from {valid_from}, and test from {test_from}.")
        parts = np.split(observed, cuts)
        return cls(events, dict(zip(SPLITS, parts, strict=True)), notes)

    def begins(self, split: str) -> Time:
        return self.graph.time_at(self.graph.start.item(self.splits[split][0]))

    def training_data(self, cut: Time) -> tuple[Graph, Time]:
        """What a model that forecasts from `cut` on is fitted on, and where validation begins."""
        history = self.graph.before(cut)
        if self.begins("valid").first < cut.first == self.begins("test").first:
            return history, self.begins("valid")
        return history, last_share_begins(history, 1 / 9)[0]


@dataclass(frozen=True)
class StoredTimeline:
    folder: Path

    @cached_property
    def card(self) -> Card:
        return Card.model_validate_json((self.folder / "card.json").read_bytes())

    @cached_property
    def timeline(self) -> Timeline:
        splits = {s: numbers(load_table(self.folder / "splits" / s), "fact") for s in SPLITS}
        return Timeline(load_graph(self.folder), splits, self.card.notes)


def cached_timeline(key: object, build: Callable[[], Timeline]) -> StoredTimeline:
    full_key = digest("forecast", key, code_digest("tkg.benchmarks.sources"))
    return StoredTimeline(cached_folder("benchmarks", full_key, lambda to: _save(build(), to)))


def _save(timeline: Timeline, folder: Path) -> None:
    graph, splits, datasets = timeline.graph, timeline.splits, datasets_library()
    save_graph(graph, folder)
    parts = {name: datasets.Dataset.from_dict({"fact": facts}) for name, facts in splits.items()}
    datasets.DatasetDict(parts).save_to_disk(str(folder / "splits"))
    counts = {"Entities": len(graph.keys), "Relations": len(graph.relations)}
    counts |= {f"Facts: {s}, from {timeline.begins(s)}": len(splits[s]) for s in SPLITS}
    card = Card(
        version=1,
        fingerprint=digest(graph.fingerprint, [facts.tolist() for facts in splits.values()]),
        training_key=graph.before(timeline.begins("test")).fingerprint,
        sizes={name: len(facts) for name, facts in splits.items()},
        has_plans=False,
        has_links=False,
        figures=[Figure(name, f"{count:,}", "") for name, count in counts.items()],
        notes=timeline.notes,
    )
    (folder / "card.json").write_text(card.model_dump_json(indent=1), encoding="utf-8")
