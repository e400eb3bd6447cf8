"""Benchmarks on disk, as Hugging Face `datasets`."""

import json
from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from tkg.benchmarks.arrow import datasets_library, load_graph, load_table, save_graph
from tkg.benchmarks.benchmark import Benchmark, Figure
from tkg.core.cache import cached_folder, code_digest, digest
from tkg.core.examples import Example, Links
from tkg.core.protocols import Config
from tkg.graph.graph import Graph
from tkg.graph.plan import Plan
from tkg.graph.times import Time

_PLAN = TypeAdapter(Plan)


class Card(Config):
    """What can be said of a benchmark without loading it."""

    version: int
    fingerprint: str  # of the graph and of every question, answer and split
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
            rows = load_table(self.folder / "questions" / split).to_pylist()
            return [_example(self.graph, row) for row in rows]

        return {name: examples(name) if size else [] for name, size in self.card.sizes.items()}


def cached_benchmark(key: object, build: Callable[[], Benchmark]) -> StoredBenchmark:
    full_key = digest(key, code_digest("graph", "benchmarks"))
    return StoredBenchmark(cached_folder("benchmarks", full_key, lambda to: save(build(), to)))


def save(benchmark: Benchmark, folder: Path) -> None:
    graph, datasets = benchmark.graph, datasets_library()
    save_graph(graph, folder)
    rows = {name: [_row(graph, e) for e in part] for name, part in benchmark.splits.items()}
    text, texts = datasets.Value("string"), datasets.List(datasets.Value("string"))
    features = datasets.Features(
        dict.fromkeys(("id", "question", "plan", "links", "template"), text)
        | dict.fromkeys(("answers", "answer_keys", "answer_kinds", "slices"), texts)
    )
    datasets.DatasetDict(
        {name: datasets.Dataset.from_list(part, features) for name, part in rows.items() if part}
    ).save_to_disk(str(folder / "questions"))
    scored = {
        name: [
            [row[field] for field in ("id", "question", "answer_keys", "slices")] for row in part
        ]
        for name, part in rows.items()
    }
    card = Card(
        version=benchmark.version,
        fingerprint=digest(graph.fingerprint, scored),
        training_key=digest(graph.fingerprint, rows | {"test": []}),
        sizes={name: len(part) for name, part in rows.items()},
        has_plans=all(example.plan for example in benchmark.splits["test"]),
        has_links=all(example.links for example in benchmark.splits["test"]),
        figures=benchmark.figures,
        notes=benchmark.notes,
    )
    (folder / "card.json").write_text(card.model_dump_json(indent=1), encoding="utf-8")


def _row(graph: Graph, example: Example) -> dict[str, Any]:
    answers = [
        (str(a), str(a), "time")
        if isinstance(a, Time)
        else (graph.labels[a], graph.keys[a], "entity")
        for a in example.answers
    ] + [(name, name, "outside") for name in example.outside_answers]
    labels, keys, kinds = map(list, zip(*answers, strict=True))
    return {
        "id": example.id,
        "question": example.text,
        "answers": labels,
        "answer_keys": keys,
        "answer_kinds": kinds,
        "plan": json.dumps(_PLAN.dump_python(example.plan, exclude_defaults=True))
        if example.plan
        else "",
        "links": json.dumps(astuple(example.given_links)) if example.given_links else "",
        "template": example.template,
        "slices": [f"{name}={value}" for name, value in example.slices.items()],
    }


def _example(graph: Graph, row: dict[str, Any]) -> Example:
    answers = list(zip(row["answer_keys"], row["answer_kinds"], strict=True))
    return Example(
        row["id"],
        row["question"],
        tuple(
            Time.from_iso(key) if kind == "time" else graph.entity_ids[key]
            for key, kind in answers
            if kind != "outside"
        ),
        _PLAN.validate_json(row["plan"]) if row["plan"] else None,
        row["template"],
        dict(entry.split("=", 1) for entry in row["slices"]),
        tuple(key for key, kind in answers if kind == "outside"),
        Links(*map(tuple, json.loads(row["links"]))) if row["links"] else None,
    )
