"""Reads back the folders that `harness data export` and `harness build questions` write."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from tkg.benchmarks.arrow import load_graph, load_table
from tkg.benchmarks.forecast.given_splits import with_validation
from tkg.benchmarks.forecast.timeline import SPLITS, Timeline
from tkg.benchmarks.own_tables import table_source, with_questions
from tkg.benchmarks.source import Source
from tkg.core.cache import digest, file_digest
from tkg.graph.graph import Graph, SetAside
from tkg.graph.moments import time_in
from tkg.graph.read.options import DEFAULTS


def exported_source(name: str, folder: Path) -> Source | None:
    if not (facts := _shards(folder / "facts")):
        return None
    if names := _shards(folder / "entities") + _shards(folder / "relations"):
        key = digest(list(map(file_digest, facts + names)))
        built = Source(name, key, lambda: (load_graph(folder), SetAside()))
        return with_questions(built, _questions(folder / "questions"), DEFAULTS)
    questions = _questions(folder)
    columns = load_table(next(iter(questions)).parent).column_names if questions else []
    if "answer_keys" not in columns:  # read as any folder of tables
        return None
    options = replace(DEFAULTS, time_unit="month")  # we never write a season
    source = with_questions(table_source(name, facts, options), questions, options)
    if "answer_kinds" in columns:
        return source
    # The questions are a forecast's queries.
    return replace(
        source, questions=None, split_events=lambda: _timeline(folder, source.for_forecasting()[0])
    )


def _timeline(folder: Path, graph: Graph) -> Timeline:
    queries = {split: load_table(folder / split)["question"] for split in SPLITS}
    # A query ends with its time, in brackets.
    begins = [time_in(graph, queries[s][0].as_py().rpartition("(")[2][:-1]) for s in SPLITS[1:]]
    parts = np.split(np.arange(len(graph)), graph.start.searchsorted([t.first for t in begins]))
    is_same = [2 * len(part) for part in parts] == list(map(len, queries.values()))
    notes = [] if is_same else ["Each fact counts once, unlike in the exported queries."]
    return with_validation(graph, dict(zip(SPLITS, parts, strict=True)), notes)


def _questions(folder: Path) -> dict[Path, str]:
    return {shard: split for split in SPLITS for shard in _shards(folder / split)}


def _shards(folder: Path) -> list[Path]:
    return sorted(folder.glob("data-*.arrow"))
