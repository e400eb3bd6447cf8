"""Prints text and tables on standard output."""

import re
import sys

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from tkg.harness.values.table import Table

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def plain(text: str, style: str = "") -> Text:
    """Text that neither Rich nor the terminal takes for an instruction."""
    return Text(_CONTROL.sub("?", text), style)


def output() -> Console:
    # A file or a pipe has no width to keep to.
    return Console(highlight=False, width=None if sys.stdout.isatty() else 240)


def print_table(table: Table) -> None:
    if not table.rows:
        return
    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for i, heading in enumerate(table.flat_header):
        is_label = i < table.label_columns
        grid.add_column(plain(heading), justify="left" if is_label else "right", overflow="fold")
    for i, row in enumerate(table.rows):
        grid.add_row(*(plain(c, "bold" * ((i, j) in table.bold)) for j, c in enumerate(row)))
    console = output()
    console.print(plain(table.title), style="bold")
    console.print(grid, "")
