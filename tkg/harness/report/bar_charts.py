"""What the charts of scores and slices show. The page and `plots` each draw them."""

from collections import defaultdict
from typing import NamedTuple

from tkg.harness.report import tables
from tkg.harness.report.parts import Part
from tkg.harness.report.results import Row
from tkg.harness.report.scored import ALL, Scored

_MAX_PANELS = 12


class Bar(NamedTuple):
    name: str
    colour: int | None
    value: float
    interval: list[float]


class Panel(NamedTuple):
    title: str
    bars: list[Bar]


class Bars(NamedTuple):
    key: str  # for a file's name
    title: str
    axis: str
    panels: list[Panel]  # each has the same systems, in the same order


def score_chart(part: Part, standing: tables.Standing) -> Bars | None:
    if not standing.rows:
        return None
    bars = [_bar(part, *pair) for pair in zip(standing.systems, standing.rows, strict=True)]
    key = "scores" if standing.rows[0]["slice"] == ALL else "scores-llm-subset"
    return Bars(key, standing.title, _axis(part), [Panel("", bars)])


def slice_charts(part: Part) -> list[Bars]:
    """One for each way of slicing, of the systems that answered every example."""
    systems = part.standings[0].systems
    members = systems[0].slices if systems else {}
    by_dimension: dict[str, list[str]] = defaultdict(list)
    for slice_ in members:
        if "=" in slice_:
            by_dimension[slice_.partition("=")[0]].append(slice_)

    def panel(slice_: str) -> Panel:
        bars = [_bar(part, s, row) for s in systems if (row := part.results.row(s, slice_))]
        return Panel(f"{slice_} (n = {len(members[slice_]):,})", bars)

    charts = []
    for dimension, slices in by_dimension.items():
        largest = sorted(sorted(slices, key=lambda name: -len(members[name]))[:_MAX_PANELS])
        cut = f", the {len(largest)} largest of {len(slices):,}" * (len(largest) < len(slices))
        title = f"{part.title}: by {dimension}{cut}{tables.unfinished(part.results)}"
        charts.append(Bars(f"slices-{dimension}", title, _axis(part), list(map(panel, largest))))
    return charts


def _bar(part: Part, system: Scored, row: Row) -> Bar:
    metric = part.results.scoring.headline
    return Bar(system.name, part.colour(system), row["metrics"][metric], row["intervals"][metric])


def _axis(part: Part) -> str:
    return f"{tables.metric_name(part.results.scoring.headline)}, with its 95% interval"
