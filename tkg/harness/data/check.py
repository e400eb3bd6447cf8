"""`harness data check`: what a data set holds, and what in it would distort a score."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from tkg.benchmarks.given import example_of
from tkg.benchmarks.sources import Source
from tkg.errors import HarnessError
from tkg.graph.events import planned_starts
from tkg.graph.graph import Graph, Mask, SetAside
from tkg.graph.names import normalise
from tkg.graph.plans.text import known_until
from tkg.graph.read.questions import QuestionRow
from tkg.graph.times import FAR, Open, Precision, time_at
from tkg.harness.values.table import Table

Finding = tuple[str, int, str]  # what, how many, and an example or a remark

_SLOT = re.compile(r"\{\w+\}")


def check_data(source: Source) -> Table:
    graph, set_aside = source.read()
    findings = list(_of_facts(graph, set_aside))
    if source.split_events or set_aside.timed:
        findings += _of_event_splits(source)
    if source.questions:
        findings += _of_questions(graph, source, source.questions())
    rows = [[what, remark, f"{count:,}"] for what, count, remark in findings]
    return Table(source.name, ["", "Example or remark", "Count"], rows, 2)


def _of_facts(graph: Graph, set_aside: SetAside) -> Iterator[Finding]:
    dated = np.flatnonzero(graph.start_kind > 0)
    span = (
        f"from {graph.start_of(dated[0])}, known up to {known_until(graph)}" if len(dated) else ""
    )
    yield "Facts", len(graph), span
    yield "Entities", len(graph.keys), ""
    yield "Relations", len(graph.relations), ""
    yield (
        "Repeated rows",
        set_aside.repeated,
        "a fact counts once" + " a day" * bool(set_aside.timed),
    )
    yield "Reversed intervals", set_aside.reversed, "set aside"
    yield "Rows with a time of day", set_aside.timed, "only forecasts keep the order within a day"
    is_ahead = planned_starts(graph)
    latest = graph.start[dated[~is_ahead[dated]]].max() if len(dated) else 0
    unknown, ongoing = Open.UNKNOWN.value, Open.ONGOING.value
    for what, mask in (
        ("Facts with an unknown date", (graph.columns[5:] == unknown).any(axis=0)),
        ("Ongoing facts", graph.end_kind == ongoing),
        # Forecasting counts no time after the last start.
        ("Ends after the last start, perhaps planned", _ends_after(graph, int(latest))),
        ("Starts after today", is_ahead),
    ):
        yield what, int(mask.sum()), str(graph.fact(int(mask.argmax()))) if mask.any() else ""
    for what, names in (("Entities", graph.labels), ("Relations", graph.relations)):
        plain = list(map(normalise, names))
        uses = Counter(plain)
        alike = sorted((p, name) for p, name in zip(plain, names, strict=True) if uses[p] > 1)
        example = " / ".join(name for _, name in alike[:2])
        yield f"{what} named alike, but for case or accents", len(alike), example


def _ends_after(graph: Graph, day: int) -> Mask:
    """In a later year, month or day, whichever each end is given in."""
    limits = np.array([FAR, *(time_at(day, unit).last for unit in Precision)])
    return graph.end > limits[np.maximum(graph.end_kind, 0)]


def _of_event_splits(source: Source) -> Iterator[Finding]:
    try:
        timeline = source.timeline()
    except HarnessError:
        if source.split_events:
            raise
        return  # too few times for a forecast, which is no fault of the file
    for split, facts in timeline.splits.items():
        repeated = len(facts) - len(np.unique(facts))
        remark = f"from {timeline.begins(split)}" + f"; {repeated:,} repeats count" * bool(repeated)
        yield f"Facts: {split}", len(facts), remark
    yield from (("Note", 1, note) for note in timeline.notes)


def _of_questions(graph: Graph, source: Source, rows: list[QuestionRow]) -> Iterator[Finding]:
    absent = {"train": "systems will practise on the graph", "valid": "nothing will be validated"}
    by_split = {name: [r for r in rows if r.split == name] for name in (*absent, "test")}
    for split, own in by_split.items():
        yield f"Questions: {split}", len(own), "" if own else absent.get(split, "nothing to score")
    yield _counted("Questions with an unfilled {slot}", [r for r in rows if _SLOT.search(r.text)])
    plain = {split: [normalise(row.text) for row in own] for split, own in by_split.items()}
    test = list(zip(by_split["test"], plain["test"], strict=True))
    seen = {*plain["train"], *plain["valid"]}
    leaked = [row for row, text in test if text in seen]
    yield _counted("Test questions also in training or validation", leaked)
    uses = Counter(plain["test"])
    yield _counted("Test questions asked more than once", [r for r, text in test if uses[text] > 1])
    order = source.options.date_order
    outside = [row for row in rows if example_of(graph, row, order).outside_answers]
    yield _counted("Questions with a gold answer outside the graph", outside)


def _counted(what: str, rows: Sequence[QuestionRow]) -> Finding:
    return what, len(rows), f"{rows[0].id}: {rows[0].text[:60]}" if rows else ""
