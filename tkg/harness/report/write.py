"""Writes what is computed from a run into its folder."""

import json
from pathlib import Path

from tkg.core.cache import write_atomically
from tkg.harness.report.figures import by_file_name, run_charts
from tkg.harness.report.page import page_of
from tkg.harness.report.plots import svg_of
from tkg.harness.report.results import Results, results_of
from tkg.harness.values.run import StoredRun

FORMAT = 1  # of `results.json`


def write_report(run: StoredRun) -> list[Results]:
    """The results on each data set."""
    reports = list(map(results_of, run.by_data()))
    results = {
        "format": FORMAT,
        "rows": [row for each in reports for row in each.rows],
        "comparisons": [test for each in reports for test in each.comparisons],
        "unfinished": run.info.problems(),
    }
    write_atomically(run.path / "results.json", json.dumps(results, indent=1))
    write_atomically(run.path / "report.html", page_of(run.info, reports))
    _write_plots(reports, run.path / "plots")
    return reports


def _write_plots(reports: list[Results], folder: Path) -> None:
    """With several data sets, each file's name ends in its own."""
    charts = by_file_name(
        (results.benchmark["name"] * (len(reports) > 1), chart)
        for results in reports
        for chart in run_charts(results)
    )
    for stem, chart in charts.items():
        if stem != chart.key:  # from before the run had a second data set
            (folder / f"{chart.key}.svg").unlink(missing_ok=True)
        write_atomically(folder / f"{stem}.svg", svg_of(chart))
