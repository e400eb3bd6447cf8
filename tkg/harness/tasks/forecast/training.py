"""The past that a forecaster learns from."""

from tkg.benchmarks.forecast.timeline import StoredTimeline, Timeline, cached_timeline
from tkg.benchmarks.sources import Source
from tkg.core.cache import digest
from tkg.errors import HarnessError
from tkg.graph.dates import DateOrder, parse_date
from tkg.graph.graph import Graph
from tkg.graph.times import Time, time_at
from tkg.harness.tasks.protocols import Training


def timeline_of(source: Source) -> StoredTimeline:
    return cached_timeline(source.key, source.timeline)


def training_before(timeline: Timeline, cut: Time) -> Training:
    history, valid_from = timeline.training_data(cut)
    key = digest(history.fingerprint, valid_from)
    return Training(timeline.graph, key, lambda entry, seed: (history, valid_from), cut)


def time_of(graph: Graph, text: str, order: DateOrder | None) -> Time:
    """The day, month or year, whichever the graph counts in, at which a date begins."""
    try:
        return time_at(parse_date(text, order).first, graph.precision)
    except ValueError as error:
        raise HarnessError(f"{error}. Write the date as YYYY-MM-DD.") from error
