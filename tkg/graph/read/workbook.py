"""Excel workbooks."""

import re
import zipfile
from datetime import date
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from tkg.errors import HarnessError, unknown
from tkg.graph.read.files import check_size, opened_for_seeking
from tkg.graph.read.rows import HeaderSearch, Rows, Unreadable, cell_text


def workbook_rows(path: Path, search: HeaderSearch) -> Rows:
    import openpyxl
    from openpyxl.cell.read_only import EMPTY_CELL

    @cache
    def formulas(title: str) -> set[str]:
        # One reading gives either the formulas or their values.
        with opened_for_seeking(path) as again:
            rows = _cells(openpyxl.load_workbook(again, read_only=True)[title])
            return {cell.coordinate for row in rows for cell in row if cell.data_type == "f"}

    def text(cell: Any, title: str) -> str:
        # A formula whose stored value is an empty text has the type "str".
        has_no_value = cell.value is None and cell is not EMPTY_CELL and cell.data_type != "str"
        if has_no_value and cell.coordinate in formulas(title):
            return Unreadable(
                f"the cell {cell.coordinate} has a formula without a stored value. Open the "
                "workbook in a spreadsheet program, and save it again"
            )
        return _shown(cell)

    def rows(sheet: Any) -> Rows:
        cells = ([text(cell, sheet.title) for cell in row] for row in _cells(sheet))
        found = search.rows_from_header(enumerate(cells, start=1))
        for number, header in islice(found, 1):
            yield number, header
            yield from ((n, row + [""] * (len(header) - len(row))) for n, row in found)

    with opened_for_seeking(path) as file:
        try:
            with zipfile.ZipFile(file) as archive:
                check_size(path, sum(part.file_size for part in archive.infolist()))
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            sheets = {s.title: s for s in book.worksheets if next(rows(s), None)}
            if len(sheets) > 1 and search.sheet is None:
                raise HarnessError(
                    f"{path}: the sheets {' and '.join(map(repr, sheets))} each have such a table. "
                    "Choose one with --set sheet=NAME."
                )
            if len(sheets) > 1 and search.sheet not in sheets:
                raise unknown("sheet", str(search.sheet), sheets)
            for title, sheet in sheets.items():
                yield from rows(sheet) if title == search.sheet or len(sheets) == 1 else ()
        except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
            raise HarnessError(f"Cannot read {path} as a workbook: {error}.") from error


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # which some programs write wrongly
    return sheet.iter_rows(min_row=1)


def _shown(cell: Any) -> str:
    """A spreadsheet keeps "March 2009" as a day, and 007 as 7."""
    value, shown, text = cell.value, (cell.number_format or "").lower(), cell_text(cell.value)
    if isinstance(value, date):
        parts = re.sub(r'\[.*?\]|".*?"', "", shown)
        return text if "d" in parts or "y" not in parts else text[: 7 if "m" in parts else 4]
    return text.zfill(len(shown)) if value and set(shown) == {"0"} else text
