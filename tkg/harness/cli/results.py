"""Prints a run's results."""

from pathlib import Path

from tkg.harness.cli.terminal import output, plain, print_table
from tkg.harness.report import tables
from tkg.harness.report.results import Results
from tkg.harness.report.study import study_table

_MOST_COLUMNS = 8


def print_results(results: Results, folder: Path) -> None:
    info = results.info
    # A study's many columns and pairs would not fit a terminal. The report has them.
    is_brief = bool(info.study) and len(results.systems) > _MOST_COLUMNS
    for table in (
        tables.benchmark_table(info),
        *([] if is_brief else tables.slice_tables(results, results.scoring.headline)),
        tables.system_table(results),
        *([] if is_brief else [tables.comparison_table(results)]),
        *([] if info.study else [tables.published_table(results)]),
        *tables.score_tables(results),
        study_table(results),
    ):
        print_table(table)
    for line in (*info.notes, f"Report: {folder / 'report.html'}"):
        output().print(plain(line), soft_wrap=True)
