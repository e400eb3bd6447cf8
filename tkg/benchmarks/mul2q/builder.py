"""Graph in, benchmark out. A large one is built in shards, on every core."""

import gc
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil
from typing import Any

import numpy as np

from tkg.benchmarks.benchmark import Benchmark, Figure
from tkg.benchmarks.mul2q.anchors import Shard
from tkg.benchmarks.mul2q.questions import build_questions, size_on
from tkg.benchmarks.mul2q.recipe import Recipe
from tkg.benchmarks.mul2q.translation import relabelled
from tkg.benchmarks.mul2q.world import question_graph
from tkg.benchmarks.question_table import QuestionTable, as_table
from tkg.benchmarks.sources import Source
from tkg.core.collector import collector_paused
from tkg.core.examples import Example
from tkg.core.progress import track
from tkg.errors import HarnessError
from tkg.graph.graph import Graph, distinct

VERSION = 1  # raised whenever the frozen recipe would give other questions

SHARD_SIZE = 160_000  # questions; it decides which are drawn, so the cores must not

Kinds = Counter[str]  # questions, by `_kind`


def build_mul2q(source: Source, recipe: Recipe) -> Benchmark:
    facts, set_aside = source.read()
    named = graph = question_graph(facts)
    notes = []
    if (code := recipe.language) != "en":
        named = relabelled(graph, code, source.labels.get(code, dict)())
        changed = sum(map(str.__ne__, graph.labels, named.labels, strict=True))
        notes.append(
            f"In `{code}`, {changed:,} of {len(graph.keys):,} entities and events are translated. "
            "The others, and all relations, keep their own names. The wordings are model-written."
        )
    splits: Mapping[str, Sequence[Example]]
    if (shards := ceil(size_on(graph, recipe) / SHARD_SIZE)) > 1:
        splits, kinds = _in_shards(graph, recipe, named, shards)
    else:
        splits = build_questions(graph, recipe, named)
        kinds = Counter(_kind(example) for part in splits.values() for example in part)
    if not all(splits.values()):
        raise HarnessError(
            f"{source.name} gives only {kinds.total()} questions, too few to split. Questions "
            "need entities that have several dated facts."
        )
    return Benchmark(named, splits, VERSION, _figures(facts, set_aside.reversed, kinds), notes)


def pattern_of(example: Example) -> str:
    return example.template.rpartition(" | ")[0]


def _in_shards(
    graph: Graph, recipe: Recipe, named: Graph, count: int
) -> tuple[dict[str, QuestionTable], Kinds]:
    import loky
    import pyarrow
    from pyarrow import compute

    size = size_on(graph, recipe)
    spare = recipe.model_copy(update={"size": size + size // 1_000})  # for repeated wordings
    with loky.ProcessPoolExecutor(min(count, loky.cpu_count())) as pool:
        built = pool.map(
            partial(_shard, graph, spare, named), [Shard(i, count) for i in range(count)]
        )
        shards = list(track(built, "Building questions", count))
    tables = {name: pyarrow.concat_tables(s.pop(name) for s in shards) for name in list(shards[0])}
    uses = compute.value_counts(pyarrow.concat_tables(tables.values())["question"])
    repeated = uses.field("values").filter(compute.greater(uses.field("counts"), 1))
    kinds: Kinds = Counter()
    room = size * (len(recipe.hops) if recipe.each_length else 1)
    for name in reversed(tables):
        is_fair = compute.invert(compute.is_in(tables[name]["question"], repeated))
        table = tables[name].filter(is_fair).slice(0, room - kinds.total())
        counts = compute.value_counts(table["kind"]).tolist()
        kinds.update({row["values"]: row["counts"] for row in counts})
        tables[name] = table.drop_columns("kind")
    return {name: QuestionTable(named, table) for name, table in tables.items()}, kinds


def _shard(graph: Graph, recipe: Recipe, named: Graph, shard: Shard) -> dict[str, Any]:
    import pyarrow

    with collector_paused():
        tables = {
            name: as_table(named, part).append_column(
                "kind", pyarrow.array(map(_kind, part), pyarrow.string())
            )
            for name, part in build_questions(graph, recipe, named, shard).items()
        }
    gc.collect()
    return tables


def _kind(example: Example) -> str:
    """What the figures count of a question: its relations, its join and its pattern."""
    assert example.plan
    relations = sorted({part.relation for part in example.plan.walk()})
    return f"{relations}\t{example.slices['join']}\t{pattern_of(example)}"


def _figures(facts: Graph, set_aside: int, kinds: Kinds) -> list[Figure]:
    """Our counts beside those published for the paper's benchmark (Table 1, section 3)."""
    patterns, joins, relations, total, uses = Kinds(), Kinds(), set(), kinds.total(), 0
    for kind, count in kinds.items():
        listed, join, pattern = kind.split("\t", 2)
        own = json.loads(listed)
        patterns[pattern] += count
        joins[join] += count
        relations.update(own)
        uses += count * len(own)
    entities = np.concatenate([facts.subject, facts.object]).astype(np.int64)
    strands = len(distinct(entities * len(facts.relations) + np.tile(facts.relation, 2)))
    shares = " / ".join(f"{joins[j] / total:.0%}" for j in ("subject", "object", "time"))
    return [
        Figure("Facts", f"{len(facts):,}", "229k"),
        Figure("Reversed intervals set aside", str(set_aside), ""),
        Figure("Entities", f"{len(facts.keys):,}", "over 200k"),
        Figure("Relations in the graph", str(len(facts.relations)), "292"),
        Figure("SC_KG", f"{strands / len(facts.keys):.2f}", "1.97"),
        Figure("Questions (distinct plans)", f"{total:,}", "960k"),
        Figure("Relations in questions", str(len(relations)), "135"),
        Figure("Patterns", str(len(patterns)), "586"),
        Figure("Largest pattern", f"{max(patterns.values()) / total:.1%}", ""),
        Figure("Subject / Object / Time-Join", shares, ""),
        Figure("SC_Q", f"{uses / total:.2f}", "2.35"),
    ]
