"""A run's plots, as SVG, from its stored predictions alone."""

import io
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tkg.harness import tables
from tkg.harness.results import Results
from tkg.harness.scoring import ALL, Scored
from tkg.harness.store import RunInfo

Series = list[tuple[int, float]]

_MAX_LINES = 20
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "",  # the same run gives the same file
    "text.parse_math": False,  # names stay text
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def plots_of(results: Results, info: RunInfo) -> dict[str, str]:
    plots = {}
    if info.study and results.systems:
        plots["study"] = _svg(partial(_draw_study, results, info))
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


def confidence_series(system: Scored) -> list[Series]:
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
        figure, text = Figure(figsize=(6.4, 3.8), layout="constrained"), io.StringIO()
        draw(figure.add_subplot())
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _draw_study(results: Results, info: RunInfo, axes: Any) -> None:
    metric = tables.headline(info)
    entries = [
        (s.job, row) for s in results.systems if s.job.label and (row := results.row(s, ALL))
    ]
    for system in dict.fromkeys(job.system for job, _ in entries):
        own = [(job, row) for job, row in entries if job.system == system]
        labels = [job.label for job, _ in own]
        values = [row["metrics"][metric] for _, row in own]
        spread = [row["sd"][metric] if "sd" in row else 0 for _, row in own]
        is_scale = all(label[0].isdigit() for label in labels)
        drawn = axes.errorbar(labels, values, spread, fmt="o-" if is_scale else "o", capsize=3)
        drawn.set_label(system)
        published = {job.label: tables.published_for(info, job.title) for job, _ in own}
        if known := {label: value for label, value in published.items() if value is not None}:
            style = {"color": drawn[0].get_color(), "label": f"{system}, published"}
            axes.plot(list(known), list(known.values()), "x", **style)
    axes.set(xlabel=info.study, ylabel=f"{tables.METRIC_NAMES[metric]}, mean ± sd over seeds")
    axes.set_title(f"{info.config['benchmark']['name']}, {info.config['split']}")
    axes.grid(axis="y", alpha=0.3)
    axes.legend(frameon=False)


def _draw_confidence(series: list[Series], axes: Any) -> None:
    for line in sorted(series, key=len, reverse=True)[:_MAX_LINES]:
        axes.plot(*zip(*line, strict=True), ".-", linewidth=0.8, alpha=0.7)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter("")
    axes.set(xlabel="Time from the fact to the query, in steps", ylabel="pc (lower is surer)")
    axes.set_title("Path confidence of the same fact at different times")
