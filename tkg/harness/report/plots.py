"""A run's plots, as SVG, from its stored predictions alone."""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from textwrap import fill
from typing import Any

import numpy as np

from tkg.harness.report import tables
from tkg.harness.report.results import Results
from tkg.harness.report.scored import Scored
from tkg.harness.report.study import Series, steps_of, study_series

Line = list[tuple[int, float]]

_MAX_LINES = 20
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "",  # the same run gives the same file
    "text.parse_math": False,  # names stay text
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def plots_of(results: Results) -> dict[str, str]:
    plots = {}
    if study := study_series(results):
        plots["study"] = _svg(partial(_draw_study, study, results))
    if series := max(map(confidence_series, results.systems), key=len, default=[]):
        plots["path-confidence"] = _svg(partial(_draw_confidence, series))
    return plots


def growth_plot(growth: Sequence[tuple[int, int, int, int]]) -> str:
    """A graph's size after each round of its expansion."""

    def draw(axes: Any) -> None:
        rounds, *counts = zip(*growth, strict=True)
        for name, values in zip(("Entities", "Relations", "Facts"), counts, strict=True):
            axes.plot(rounds, values, "o-", label=name)
        axes.set(xlabel="Round", xticks=rounds, yscale="log")
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_minor_formatter("")
        axes.legend(frameon=False)

    return _svg(draw)


def confidence_series(system: Scored) -> list[Line]:
    """For each explained query, its best fact's path confidence at each age at which it occurs."""
    found = []
    for record in system.records:
        by_fact: dict[tuple[str, ...], dict[int, float]] = defaultdict(dict)
        for path in record.get("paths", ()):
            if "pc" in path["figures"] and len(path["facts"]) == 1:
                names = tuple(path["facts"][0][part] for part in ("subject", "relation", "object"))
                by_fact[names][path["age"]] = path["figures"]["pc"]
        if len(longest := max(by_fact.values(), key=len, default={})) >= 3:
            found.append(sorted(longest.items()))
    return found


def _svg(draw: Callable[[Any], None]) -> str:
    import matplotlib  # slow to import, and most runs have no plot
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure, text = Figure(figsize=(8, 4), layout="constrained"), io.StringIO()
        draw(figure.add_subplot())
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _draw_study(series: list[Series], results: Results, axes: Any) -> None:
    steps, info = steps_of(series), results.info
    is_scale = all(step[0].isdigit() for step in steps)
    is_share = all(re.fullmatch(r"[1-9][\d.]*%|0\.\d*[1-9]%", step) for step in steps)
    places = {step: float(step[:-1]) if is_share else i for i, step in enumerate(steps)}
    for _, name, own in series:
        xs, values = [places[step] for step in own], np.array([p.value for p in own.values()])
        spread = np.array([point.sd or 0 for point in own.values()])
        [line] = axes.plot(xs, values, "o-" if is_scale else "o", label=fill(name, 32))
        colour = line.get_color()
        if is_scale:
            axes.fill_between(xs, values - spread, values + spread, color=colour, alpha=0.2, lw=0)
        elif spread.any():
            axes.errorbar(xs, values, spread, fmt="none", color=colour, capsize=3)
        if known := [(places[step], p.published) for step, p in own.items() if p.published]:
            axes.plot(*zip(*known, strict=True), "x:" if is_scale else "x", color=colour)
    every = [point for each in series for point in each.points.values()]
    if any(point.published for point in every):
        axes.plot(
            [], [], "x", color="grey", label=fill(f"published {results.scoring.published_for}", 32)
        )
    axes.set_xscale("log" if is_share else "linear")
    axes.set_xticks(list(places.values()), [_tick(step, series) for step in steps])
    axes.set_xticks([], minor=True)
    over_seeds = ", mean ± sd over seeds" * any(point.sd is not None for point in every)
    axes.set(xlabel=info.study, ylabel=tables.metric_name(results.scoring.headline) + over_seeds)
    axes.set_title(
        f"{info.config['benchmark']['name']}, {info.config['split']}{tables.unfinished(results)}"
    )
    axes.grid(axis="y", alpha=0.3)
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def _tick(step: str, series: list[Series]) -> str:
    points = (each.points[step] for each in series if step in each.points)
    return "\n".join([step, *dict.fromkeys(q for point in points for q in point.qualifiers)])


def _draw_confidence(series: list[Line], axes: Any) -> None:
    for line in sorted(series, key=len, reverse=True)[:_MAX_LINES]:
        axes.plot(*zip(*line, strict=True), ".-", linewidth=0.8, alpha=0.7)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter("")
    axes.set(xlabel="Time from the fact to the query, in steps", ylabel="pc (lower is surer)")
    axes.set_title("Path confidence of the same fact at different times")
