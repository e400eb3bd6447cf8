"""Prints results on standard output."""

import re
import sys

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from tkg.harness import tables
from tkg.harness.results import Results
from tkg.harness.store import RunFolder
from tkg.harness.study import study_table
from tkg.harness.tables import Table

_MOST_COLUMNS = 8
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> Text:
    """Text that neither Rich nor the terminal takes for an instruction."""
    return Text(_CONTROL.sub("?", text))


def output() -> Console:
    # A file or a pipe has no width to keep to.
    return Console(highlight=False, width=None if sys.stdout.isatty() else 160)


def print_table(table: Table) -> None:
    if not table.rows:
        return
    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for i, heading in enumerate(table.header):
        is_label = i < table.label_columns
        grid.add_column(plain(heading), justify="left" if is_label else "right", overflow="fold")
    for row in table.rows:
        grid.add_row(*map(plain, row))
    console = output()
    console.print(plain(table.title), style="bold")
    console.print(grid, "")


def print_results(folder: RunFolder, results: Results) -> None:
    info, metric = folder.info, tables.headline(folder.info)
    # A study's many columns and pairs would not fit a terminal. The report has them.
    is_brief = bool(info.study) and len(results.systems) > _MOST_COLUMNS
    for table in (
        tables.benchmark_table(info),
        *([] if is_brief else tables.slice_tables(results, metric)),
        tables.system_table(results),
        *([] if is_brief else [tables.comparison_table(results, info)]),
        *([] if info.study else [tables.published_table(info)]),
        *(tables.score_table(standing, info) for standing in tables.standings(results, info)),
        study_table(results, info),
    ):
        print_table(table)
    for line in (*info.notes, f"Report: {folder.path / 'report.html'}"):
        output().print(plain(line), soft_wrap=True)
