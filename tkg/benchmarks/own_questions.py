"""A user's questions on the user's graph."""

import random

from tkg.benchmarks.benchmark import Benchmark
from tkg.benchmarks.mul2q.builder import build_questions
from tkg.benchmarks.mul2q.drafts import Drafter
from tkg.benchmarks.mul2q.one_hop import one_hop_questions
from tkg.benchmarks.mul2q.recipe import Recipe
from tkg.benchmarks.sources import Source
from tkg.core.examples import Example
from tkg.errors import HarnessError
from tkg.graph.dates import AmbiguousDateError, DateOrder, parse_date
from tkg.graph.graph import Graph
from tkg.graph.plan import Answer
from tkg.graph.read_questions import QuestionRow, read_questions
from tkg.graph.times import Time

PRACTICE = "practice"  # the split that stands in for missing training questions

_PRACTICE_SIZE = 6_000  # of each kind: one-hop questions, and joins


def build_own(source: Source, date_order: DateOrder | None) -> Benchmark:
    if source.questions is None:
        raise HarnessError(
            f"{source.name} has no questions. Give --data a folder with facts.csv and "
            "questions.jsonl, or use --suite mul2q to build questions from the facts."
        )
    rows = read_questions(source.questions)
    graph, _ = source.read()
    splits: dict[str, list[Example]] = {"train": [], "valid": [], "test": []}
    for row in rows:
        try:
            splits[row.split].append(_example(graph, row, date_order))
        except AmbiguousDateError as error:
            raise HarnessError(
                f"{source.questions}, line {row.line}: {error}. Write it as YYYY-MM-DD."
            ) from error
    notes = []
    if outside := [e for part in splits.values() for e in part if e.outside_answers]:
        notes.append(
            f"{len(outside)} of {len(rows)} questions have a gold answer that is neither a name in "
            f"the graph nor a date, such as {outside[0].outside_answers[0]!r} ({outside[0].id}). "
            "No system can match such an answer."
        )
    if not splits["train"]:
        splits[PRACTICE] = practice_questions(graph)
        notes.append(
            "There are no training questions, so systems that learn were trained on "
            f"{len(splits[PRACTICE]):,} questions built from the graph."
        )
    return Benchmark(graph, splits, notes=notes)


def practice_questions(graph: Graph) -> list[Example]:
    joins = build_questions(graph, Recipe(size=_PRACTICE_SIZE))
    one_hop = one_hop_questions(Drafter(graph), _PRACTICE_SIZE, random.Random(0))
    return [*one_hop, *(example for part in joins.values() for example in part)]


def _example(graph: Graph, row: QuestionRow, date_order: DateOrder | None) -> Example:
    answers: list[Answer] = []
    outside = []
    for text in row.answers:
        readings = graph.names.named(text) or _as_date(text, date_order)
        answers += readings
        if not readings:
            outside.append(text)
    kind = "time" if answers and isinstance(answers[0], Time) else "entity"
    return Example(
        f"line {row.line}",
        row.text,
        tuple(dict.fromkeys(answers)),
        slices={"answer": kind},
        outside_answers=tuple(outside),
    )


def _as_date(text: str, date_order: DateOrder | None) -> tuple[Time, ...]:
    try:
        return (parse_date(text, date_order),)
    except AmbiguousDateError:
        raise
    except ValueError:
        return ()
