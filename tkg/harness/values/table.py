"""A table of plain text cells, for the terminal, the report and exports alike."""

from typing import NamedTuple


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    label_columns: int = 1  # the leading columns that hold words, not figures
