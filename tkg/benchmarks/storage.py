"""Benchmarks on disk, as Hugging Face `datasets`."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tkg.benchmarks.arrow import as_dataset, datasets_library, load_graph, load_table, save_graph
from tkg.benchmarks.benchmark import PRACTICE, Benchmark, Figure
from tkg.benchmarks.question_table import QuestionTable, as_table
from tkg.core.cache import cached_folder, digest, file_digest
from tkg.core.code_keys import code_digest
from tkg.core.examples import Example
from tkg.core.protocols import Config
from tkg.graph.graph import Graph


class Card(Config):
    """What can be said of a benchmark without loading it."""

    version: int
    fingerprint: str  # of the graph and of every question, answer and split, but for practice
    training_key: str  # the same without the test questions: all that a model can depend on
    sizes: dict[str, int]
    has_plans: bool
    has_links: bool
    figures: list[Figure]
    notes: list[str]


@dataclass(frozen=True)
class StoredBenchmark:
    folder: Path

    @cached_property
    def card(self) -> Card:
        return Card.model_validate_json((self.folder / "card.json").read_bytes())

    @cached_property
    def graph(self) -> Graph:
        return load_graph(self.folder)

    @cached_property
    def splits(self) -> dict[str, list[Example]]:
        def examples(split: str) -> list[Example]:
            return list(QuestionTable(self.graph, load_table(self.folder / "questions" / split)))

        return {name: examples(name) if size else [] for name, size in self.card.sizes.items()}


def cached_benchmark(
    key: object, build: Callable[..., Benchmark], *arguments: object
) -> StoredBenchmark:
    """`key` stands for the arguments."""
    full_key = digest(key, code_digest(__name__, build.__module__))
    folder = cached_folder("benchmarks", full_key, lambda to: save(build(*arguments), to))
    return StoredBenchmark(folder)


def save(benchmark: Benchmark, folder: Path) -> None:
    graph = benchmark.graph
    save_graph(graph, folder)
    tables = {name: as_table(graph, part) for name, part in benchmark.splits.items()}
    fingerprint = _fingerprint(graph, tables)
    parts = {name: as_dataset(table, fingerprint) for name, table in tables.items() if len(table)}
    datasets_library().DatasetDict(parts).save_to_disk(str(folder / "questions"))
    learned_from = sorted(p for p in folder.glob("questions/*/*.arrow") if p.parent.name != "test")
    plans, links = (tables["test"][column].to_pylist() for column in ("plan", "links"))
    card = Card(
        version=benchmark.version,
        fingerprint=fingerprint,
        training_key=digest(
            graph.fingerprint, {p.parent.name + p.name: file_digest(p) for p in learned_from}
        ),
        sizes={name: len(table) for name, table in tables.items()},
        has_plans=all(plans),
        has_links=all(map(any, zip(plans, links, strict=True))),
        figures=benchmark.figures,
        notes=benchmark.notes,
    )
    (folder / "card.json").write_text(card.model_dump_json(indent=1), encoding="utf-8")


def _fingerprint(graph: Graph, tables: dict[str, Any]) -> str:
    """The `digest` of the graph's, and of each split's scored fields, without holding them all."""
    hashed = hashlib.sha256(f'["{graph.fingerprint}", {{'.encode())
    # Practice questions are ours, and may improve while the user's benchmark stays the same.
    for number, name in enumerate(sorted(tables.keys() - {PRACTICE})):
        hashed.update(f'{", " * bool(number)}"{name}": ['.encode())
        scored = tables[name].select(["id", "question", "answer_keys", "slices"])
        for at, batch in enumerate(filter(len, scored.to_batches(10_000))):
            rows = list(zip(*batch.to_pydict().values(), strict=True))
            hashed.update((", " * bool(at) + json.dumps(rows)[1:-1]).encode())
        hashed.update(b"]")
    hashed.update(b"}]")
    return hashed.hexdigest()[:20]
