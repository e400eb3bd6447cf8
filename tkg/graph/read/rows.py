"""What the readers of every format give: numbered rows, with each cell as text."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

from tkg.graph.read.files import format_of

COLUMNAR = (".parquet", ".arrow", ".feather")
WORKBOOKS = (".xlsx", ".xlsm")

Rows = Iterator[tuple[int, list[str]]]  # the header, and then what is below it


@dataclass(frozen=True)
class HeaderSearch:
    accepts: Callable[[list[str]], bool]
    sheet: str | None = None
    depth: int = 50  # how many rows that are not blank are tried

    def rows_from_header(self, rows: Rows) -> Rows:
        """Nothing at all, if no row passes for the header."""
        filled = ((number, cells) for number, cells in rows if "".join(cells).strip())
        for number, cells in islice(filled, self.depth):
            if self.accepts(cells):
                yield number, cells
                yield from rows
                return


class Unreadable(str):
    """Stands for a cell, and says what is wrong with it. An error only if its column is used."""


def place(path: Path, number: int) -> str:
    return f"{path}, {'row' if format_of(path) in (*COLUMNAR, *WORKBOOKS) else 'line'} {number}"


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, date):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, list):
        return json.dumps(list(map(cell_text, value)))
    if isinstance(value, float):  # a data frame's column with blanks: 2009.0, and NaN
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None else str(value)
