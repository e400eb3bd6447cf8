"""The past that a forecaster learns from."""

from tkg.benchmarks.forecast.timeline import StoredTimeline, Timeline, cached_timeline
from tkg.benchmarks.sources import Source
from tkg.core.cache import digest
from tkg.errors import HarnessError
from tkg.graph.dates import DateOrder
from tkg.graph.events import planned_starts
from tkg.graph.graph import Graph
from tkg.graph.moments import time_in
from tkg.graph.times import Time
from tkg.harness.tasks.protocols import Training


def timeline_of(source: Source) -> StoredTimeline:
    # As days go by, planned facts begin.
    planned = 0 if source.split_events else int(planned_starts(source.read()[0]).sum())
    return cached_timeline((source.key, planned), source.timeline)


def training_before(timeline: Timeline, cut: Time) -> Training:
    history, valid_from = timeline.training_data(cut)
    key = digest(history.fingerprint, valid_from)
    return Training(timeline.graph, key, lambda entry, seed: (history, valid_from), cut)


def time_of(graph: Graph, text: str, order: DateOrder | None) -> Time:
    try:
        return time_in(graph, text, order)
    except ValueError as error:
        raise HarnessError(f"{error}. Write the date as YYYY-MM-DD.") from error
