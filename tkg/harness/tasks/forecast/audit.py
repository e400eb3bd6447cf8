"""Checks that a forecast depends on its own query and on the past alone."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tkg.benchmarks.forecast.timeline import Timeline
from tkg.benchmarks.sources import Source
from tkg.core.progress import say
from tkg.core.protocols import Forecaster
from tkg.core.ranks import Edges, Scores, checked_scores
from tkg.errors import HarnessError, as_failure
from tkg.graph.events import last_share_begins
from tkg.graph.graph import Graph, Ints, in_time_order
from tkg.graph.times import Time, time_at
from tkg.harness.tasks.forecast.training import timeline_of
from tkg.harness.values.entry import Entry
from tkg.harness.values.table import Table

_QUERIES = 32
_MIN_TIMES = 6  # of past, however many facts they hold
_TOLERANCE = 1e-4  # relative: arithmetic rounds differently in batches of different sizes

_FAULTS = {
    "Repeatable": "gives other scores when nothing has changed, so a leak cannot be ruled out",
    "Future facts": "gives other scores when facts at or after the query's time are altered",
    "Other queries": "gives other scores when the other queries in the batch change",
    "Outside data": "finds the true answers even from a scrambled past, so it has another source",
}


def audit_entries(entries: list[Entry], source: Source, facts: int) -> tuple[Table, list[str]]:
    """A verdict for each system and check, and a sentence for each fault."""
    graph, at = _window(timeline_of(source).timeline, facts)
    rows, faults = [], []
    for entry in entries:
        say(f"Auditing {entry.name}")
        try:
            with as_failure():
                passed = Audit(entry, graph, at).checks()
        except HarnessError as error:
            rows.append([entry.name, *["not run"] * len(_FAULTS)])
            faults.append(f"{entry.name} failed: {error}")
            continue
        rows.append([entry.name, *("pass" if passed[check] else "FAIL" for check in _FAULTS)])
        faults += [
            f"{entry.name} {fault}." for check, fault in _FAULTS.items() if not passed[check]
        ]
    return Table(f"Audit on {source.name}, at {at}", ["System", *_FAULTS], rows), faults


@dataclass(frozen=True)
class Audit:
    entry: Entry
    graph: Graph
    at: Time

    def checks(self) -> dict[str, bool]:
        rng, graph = np.random.default_rng(0), self.graph
        system, scores = self._run(graph)
        history, queries = graph.before(self.at), self._queries
        repeatable = _same(scores, self._score(system, history, queries))

        # Each later fact gets another object.
        objects = graph.object.copy()
        later = graph.start >= self.at.first
        objects[later] += rng.integers(1, len(graph.keys), later.sum(), np.int32)
        altered = _with_entities(graph, graph.subject, objects % len(graph.keys))
        ignores_future = _same(scores, self._run(altered)[1])
        if not ignores_future and self.entry.spec.learns and not _same(scores, self._run(graph)[1]):
            # Fitting itself varies, as it does on a GPU, so one saved model meets both worlds.
            with TemporaryDirectory() as folder:
                system.save(Path(folder))
                ignores_future = _same(*(self._run(g, Path(folder))[1] for g in (graph, altered)))

        alone = np.concatenate([self._score(system, history, query[None]) for query in queries])
        strangers = np.column_stack([rng.permutation(column) for column in queries.T])
        mixed = self._score(system, history, np.concatenate([strangers, queries[::-1]]))
        ignores_batch = _same(scores, alone) and _same(scores, mixed[::-1][: len(queries)])

        # Entities swap their facts but keep their ids, so the past says nothing of the answers.
        swapped = rng.permutation(len(graph.keys)).astype(np.int32)
        _, blind = self._run(_with_entities(graph, swapped[graph.subject], swapped[graph.object]))
        excused = (passed or not repeatable for passed in (ignores_future, ignores_batch))
        return dict(zip(_FAULTS, (repeatable, *excused, self._guesses(blind)), strict=True))

    @cached_property
    def _facts(self) -> Edges:
        return Edges.of(self.graph, np.flatnonzero(self.graph.start == self.at.first))

    @cached_property
    def _queries(self) -> Ints:
        """Each fact is asked about from both sides, so a batch holds its own answers."""
        facts = np.unique(self._facts.fact)
        edges = Edges.of(self.graph, facts[:: max(1, 2 * len(facts) // _QUERIES)])
        return np.unique(np.column_stack([edges.subject, edges.relation]), axis=0)

    def _run(self, graph: Graph, saved: Path | None = None) -> tuple[Forecaster, Scores]:
        """Fit afresh, and score a later time first, to catch a system that remembers it."""
        system, history = self.entry.spec.create(self.entry.settings, 0), graph.before(self.at)
        if saved:
            system.load(saved)
        elif self.entry.spec.learns:
            system.fit(history, last_share_begins(history, 1 / 9)[0])
        later = time_at(graph.end.item(-1) + 1, graph.precision)
        self._score(system, graph.before(later), self._queries, later)
        return system, self._score(system, history, self._queries)

    def _score(
        self, system: Forecaster, history: Graph, queries: Ints, at: Time | None = None
    ) -> Scores:
        scores = system.score(history, queries.copy(), at or self.at)
        return checked_scores(scores, len(queries), len(history.keys)).copy()

    def _guesses(self, scores: Scores) -> bool:
        """Whether the best answers are true no more often than luck allows."""
        true = set(zip(*(column.tolist() for column in self._facts[:3]), strict=True))
        guesses = zip(*self._queries.T.tolist(), scores.argmax(axis=1).tolist(), strict=True)
        right = sum(guess in true for guess in guesses)
        by_luck = len(true) / len({triple[:2] for triple in true}) / len(self.graph.keys)
        return right <= 3 + len(scores) * max(0.3, 3 * by_luck)


def _window(timeline: Timeline, facts: int) -> tuple[Graph, Time]:
    """The first test time, with the timestamps that hold so many facts before it, and one after."""
    graph, at = timeline.graph, timeline.begins("test")
    days, firsts = np.unique(graph.start, return_index=True)
    now = int(days.searchsorted(at.first))
    begin = min(int(firsts.searchsorted(firsts[now] - facts)), max(0, now - _MIN_TIMES))
    stop = firsts[now + 2] if now + 2 < len(days) else len(graph)
    if len(graph.keys) < 2:
        raise HarnessError("An audit needs at least two entities.")
    return replace(graph, columns=graph.columns[:, firsts[begin] : stop].copy()), at


def _with_entities(graph: Graph, subjects: Ints, objects: Ints) -> Graph:
    columns = graph.columns.copy()
    columns[2], columns[4] = subjects, objects
    return replace(graph, columns=in_time_order(columns)[0])


def _same(one: Scores, other: Scores) -> bool:
    scale = np.abs(one, where=np.isfinite(one), out=np.zeros_like(one)).max(axis=1, keepdims=True)
    return bool(np.isclose(one, other, rtol=_TOLERANCE, atol=_TOLERANCE / 10 * scale).all())
