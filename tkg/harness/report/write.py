"""Writes what is computed from a run into its folder."""

import json

from tkg.core.cache import write_atomically
from tkg.harness.report.page import page_of
from tkg.harness.report.plots import plots_of
from tkg.harness.report.results import Results, results_of
from tkg.harness.values.run import StoredRun


def write_report(run: StoredRun) -> Results:
    results = results_of(run)
    write_atomically(run.path / "results.json", json.dumps(results.as_json(), indent=1))
    plots = plots_of(results)
    for name, svg in plots.items():
        write_atomically(run.path / "plots" / f"{name}.svg", svg)
    write_atomically(run.path / "report.html", page_of(results, plots.values()))
    return results
