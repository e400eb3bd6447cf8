"""Draws charts with matplotlib, for files that stand alone."""

import io
from collections.abc import Sequence
from textwrap import fill
from typing import Any

from tkg.harness.report.bar_charts import Bars
from tkg.harness.report.line_charts import Dot, Line, Lines
from tkg.harness.report.tables import fraction

Chart = Bars | Lines

# Those of the page, on white. Each has a contrast of 3 or more.
COLOURS = "#0b6bb8", "#c2570c", "#0a8060", "#a8479a", "#8f7400", "#5b54d6", "#c4314b", "#10808f"

_GREY = "#757c87"
_MARKERS = "osD^v"
_PANELS_ACROSS = 3
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "",  # the same run gives the same file
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "text.parse_math": False,  # names stay text
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
}
_UNDATED: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None},
}


def drawn(chart: Chart, *formats: str) -> list[bytes]:
    """The file's content in each format: `svg` or `pdf`."""
    import matplotlib  # slow to import, and most runs have no plot
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure, files = Figure(layout="constrained"), [io.BytesIO() for _ in formats]
        if isinstance(chart, Bars):
            _draw_bars(chart, figure)
        else:
            _draw_lines(chart, figure)
        figure.suptitle(fill(chart.title, 80))
        for format_, file in zip(formats, files, strict=True):
            figure.savefig(file, format=format_, metadata=_UNDATED[format_])
    return [file.getvalue() for file in files]


def svg_of(chart: Chart) -> str:
    return drawn(chart, "svg")[0].decode()


def growth_plot(growth: Sequence[tuple[int, int, int, int]]) -> str:
    """A graph's size after each round of its expansion."""
    rounds, *counts = zip(*growth, strict=True)
    lines = [
        Line(name, colour, list(map(Dot, rounds, values, strict=True)))
        for colour, (name, values) in enumerate(
            zip(("Entities", "Relations", "Facts"), counts, strict=True)
        )
    ]
    ticks = [(number, str(number)) for number in rounds]
    title = "The graph after each round"
    return svg_of(Lines("growth", title, "Round", "Count", lines, ticks, has_log_y=True))


def _colour(number: int | None) -> str:
    return _GREY if number is None else COLOURS[number % len(COLOURS)]


def _height(labels: list[str]) -> int:
    return max(label.count("\n") + 1 for label in labels)


def _draw_bars(chart: Bars, figure: Any) -> None:
    names = [fill(bar.name, 38) for bar in chart.panels[0].bars]
    across = min(len(chart.panels), _PANELS_ACROSS)
    down = -(-len(chart.panels) // across)
    each = 1.0 + len(names) * (0.14 + 0.16 * _height(names))
    figure.set_size_inches(max(8, 3 + 2.8 * across), 0.5 + down * each)
    for place, panel in enumerate(chart.panels):
        axes = figure.add_subplot(down, across, place + 1)
        for row, bar in enumerate(panel.bars):
            axes.barh(row, bar.value, 0.6, color=_colour(bar.colour), alpha=0.75)
            axes.plot(bar.interval, [row, row], "|-", color="black", linewidth=1, clip_on=False)
            axes.text(1.03, row, fraction(bar.value), va="center")
        is_first = place % across == 0
        axes.set_yticks(range(len(names)), names if is_first else [""] * len(names))
        axes.set(xlim=(0, 1), ylim=(len(names) - 0.5, -0.5))
        axes.set(xlabel=chart.axis, ylabel="System" * is_first)
        axes.set_title(fill(panel.title, 32), fontsize="medium")
        axes.grid(axis="x", alpha=0.3)


def _draw_lines(chart: Lines, figure: Any) -> None:
    names = [fill(line.name, 90) for line in chart.lines]
    figure.set_size_inches(8, 4 + 0.22 * sum(name.count("\n") + 1 for name in names))
    axes, handles = figure.add_subplot(), []
    for number, line in enumerate(chart.lines):
        xs, ys, spread = zip(*line.dots, strict=True)
        marker = "x" if line.is_published else _MARKERS[number % len(_MARKERS)]
        is_dashed = line.colour is None or line.colour >= len(COLOURS)
        stroke = ":" if line.is_published else "--" if is_dashed else "-"
        style, colour = marker + stroke * chart.is_joined, _colour(line.colour)
        every = line.marks_every if chart.is_joined else 1
        handles += axes.plot(xs, ys, style, color=colour, markersize=5, markevery=every)
        if any(spread):
            axes.errorbar(xs, ys, spread, fmt="none", color=colour, capsize=3)
    places, labels = zip(*chart.ticks, strict=True)
    width = max(8, 80 // len(labels))
    axes.set_xticks(places, ["\n".join(fill(x, width) for x in t.split("\n")) for t in labels])
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    if chart.has_log_y:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_minor_formatter("")
    axes.grid(axis="y", alpha=0.3)
    figure.legend(handles, names, frameon=False, loc="outside lower center")
