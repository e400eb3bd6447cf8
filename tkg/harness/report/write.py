"""Writes what is computed from a run into its folder."""

import json

from tkg.core.cache import write_atomically
from tkg.harness.report.page import page_of
from tkg.harness.report.plots import plots_of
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
    plots = plots_of(reports[0])
    for name, svg in plots.items():
        write_atomically(run.path / "plots" / f"{name}.svg", svg)
    write_atomically(run.path / "report.html", page_of(reports[0], plots.values()))
    return reports
