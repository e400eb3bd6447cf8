"""Questions as an Arrow table: the stored form, and the only one in which a million fit."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from typing import Any, get_args, overload

from pydantic import TypeAdapter

from tkg.core.examples import Example, Links
from tkg.graph.graph import Graph
from tkg.graph.plans.plan import Plan, key_of, label, type_of
from tkg.graph.times import Time
from tkg.graph.values import Value, ValueType

_PLAN = TypeAdapter(Plan)
_TEXTS = "id", "question", "plan", "links", "template"
_LISTS = "answers", "answer_keys", "answer_kinds", "slices"


class QuestionTable(Sequence[Example]):
    def __init__(self, graph: Graph, table: Any) -> None:
        self.graph, self.table = graph, table

    def __len__(self) -> int:
        return len(self.table)

    def __iter__(self) -> Iterator[Example]:
        for batch in self.table.to_batches(10_000):
            yield from (_example(self.graph, row) for row in batch.to_pylist())

    @overload
    def __getitem__(self, index: int) -> Example: ...
    @overload
    def __getitem__(self, index: slice) -> list[Example]: ...
    def __getitem__(self, index: int | slice) -> Example | list[Example]:
        rows = range(len(self))[index]
        if isinstance(rows, range):
            return [self[row] for row in rows]
        return _example(self.graph, self.table.slice(rows, 1).to_pylist()[0])


def as_table(graph: Graph, examples: Sequence[Example]) -> Any:
    import pyarrow

    if isinstance(examples, QuestionTable):
        return examples.table
    text = pyarrow.string()
    schema = pyarrow.schema(
        dict.fromkeys(_TEXTS, text) | dict.fromkeys(_LISTS, pyarrow.list_(text))
    )
    batches = (
        pyarrow.RecordBatch.from_pylist(
            [_row(graph, e) for e in examples[at : at + 10_000]], schema
        )
        for at in range(0, len(examples), 10_000)
    )
    return pyarrow.Table.from_batches(batches, schema)


def _row(graph: Graph, example: Example) -> dict[str, Any]:
    answers = [
        (label(graph, a), key_of(graph, a), type_of(a)) for a in (*example.answers, *example.values)
    ] + [(name, name, "outside") for name in example.outside_answers]
    labels, keys, kinds = map(list, zip(*answers, strict=True))
    return {
        "id": example.id,
        "question": example.text,
        "answers": labels,
        "answer_keys": keys,
        "answer_kinds": kinds,
        "plan": (example.plan and _PLAN.dump_json(example.plan, exclude_defaults=True).decode())
        or "",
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
            if kind in ("entity", "time")
        ),
        _PLAN.validate_json(row["plan"]) if row["plan"] else None,
        row["template"],
        dict(entry.split("=", 1) for entry in row["slices"]),
        tuple(key for key, kind in answers if kind == "outside"),
        Links(*map(tuple, json.loads(row["links"]))) if row["links"] else None,
        tuple(Value(kind, key) for key, kind in answers if kind in get_args(ValueType)),
    )
