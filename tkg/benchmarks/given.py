"""A benchmark from questions that come with their graph: a user's, or a published set's."""

from collections import Counter

from tkg.benchmarks.benchmark import PRACTICE, Benchmark
from tkg.benchmarks.layouts import OFFICIAL_SIZES
from tkg.benchmarks.mul2q.practice import practice_questions
from tkg.benchmarks.mul2q.world import question_graph
from tkg.benchmarks.sources import Source
from tkg.core.examples import Example, Links
from tkg.errors import HarnessError
from tkg.graph.answer_types import Expected, expected_by
from tkg.graph.dates import AmbiguousDateError, DateOrder
from tkg.graph.graph import Graph
from tkg.graph.plans.plan import Answer, type_of
from tkg.graph.read.questions import QuestionRow
from tkg.graph.resolver import readings
from tkg.graph.values import Value

_STATED = {"time": Expected("time"), "entity": Expected("entity")}  # by a published set


def build_given(source: Source) -> Benchmark:
    """A source without questions gives a benchmark with nothing but practice questions."""
    rows = source.questions() if source.questions else []
    sizes = Counter(row.split for row in rows)
    if sizes["test"] != OFFICIAL_SIZES.get(source.name, sizes["test"]):
        raise HarnessError(
            f"The official {source.name} has {OFFICIAL_SIZES[source.name]:,} test questions, and "
            f"this copy has {sizes['test']:,}. Pass its folder with --data."
        )
    graph, set_aside = source.read()
    count = set_aside.reversed
    notes = [f"{count} facts with reversed intervals were set aside."] if count else []
    if not sizes["train"]:
        # A user's relations stay as they are written; Wikidata's are known to have inverses.
        graph = question_graph(graph, rewrite_inverses=source.name == "wikidata12k")
    splits: dict[str, list[Example]] = {"train": [], "valid": [], "test": []}
    for row in rows:
        splits[row.split].append(example_of(graph, row, source.options.date_order))
    if outside := [e for part in splits.values() for e in part if e.outside_answers]:
        notes.append(
            f"{len(outside)} of {len(rows)} questions have a gold answer that is neither a name in "
            "the graph nor a date, count, length, yes or no, such as "
            f"{outside[0].outside_answers[0]!r} ({outside[0].id}). No system can match it."
        )
    if not sizes["train"]:
        splits[PRACTICE] = practice_questions(graph)
        notes.append(
            "There are no training questions, so systems that learn were trained on "
            f"{len(splits[PRACTICE]):,} questions built from the graph."
        )
    return Benchmark(graph, splits, notes=notes)


def example_of(graph: Graph, row: QuestionRow, date_order: DateOrder | None) -> Example:
    expected = _STATED.get(row.slices.get("answer", "")) or expected_by(row.text)
    answers: list[Answer] = []
    outside = []

    def readings_of(text: str) -> tuple[Answer, ...]:
        try:
            return readings(graph, text, expected, date_order)
        except AmbiguousDateError as error:
            fix = "Write it as YYYY-MM-DD, or add --set date_order=dmy or --set date_order=mdy."
            raise HarnessError(f"Questions, {row.id}: {error}. {fix}") from error

    for text in row.answers:
        # A cell may list several answers, and a name may have such a mark of its own.
        ways = [[text], *([part.strip() for part in text.split(mark)] for mark in "|;,")]
        parts = next((way for way in ways if all(map(readings_of, way))), [])
        answers += [answer for part in parts for answer in readings_of(part)]
        if not parts:
            outside.append(text)
    answers = list(dict.fromkeys(answers))
    return Example(
        row.id,
        row.text,
        tuple(answer for answer in answers if not isinstance(answer, Value)),
        template=row.template,
        slices={"answer": type_of(answers[0]) if answers else "entity"} | row.slices,
        outside_answers=tuple(outside),
        given_links=_links(graph, *row.links) if row.links else None,
        values=tuple(answer for answer in answers if isinstance(answer, Value)),
    )


def _links(graph: Graph, entities: list[str], relations: list[str]) -> Links:
    return Links(
        tuple(graph.entity_ids[key] for key in entities if key in graph.entity_ids),
        tuple(graph.relations.index(name) for name in relations if name in graph.relations),
    )
