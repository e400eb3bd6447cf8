"""The numbered rows of a user's file, whatever its format, with every cell as text."""

import csv
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

from tkg.errors import HarnessError, unknown
from tkg.graph.read.files import read_text

HEADER_LINES = 50  # how far down the header may be
MAX_FILE_BYTES = 4 * 10**9  # of a workbook, once unpacked
DELIMITED, JSON = (".csv", ".tsv", ".txt"), (".jsonl", ".ndjson", ".json")
SUFFIXES = (*DELIMITED, *JSON, ".parquet", ".xlsx")

Rows = Iterator[tuple[int, list[str]]]  # the header, and then what is below it
IsHeader = Callable[[list[str]], bool]

_MAX_LINE = 1_000_000  # characters


def rows_of(path: Path, is_header: IsHeader, sheet: str | None = None) -> Rows:
    """Nothing at all, if no row passes for the header."""
    if path.is_file() and path.stat().st_size > MAX_FILE_BYTES:
        raise HarnessError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 10**9} GB.")
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise HarnessError(f"{path} is in a format that cannot be read. Save it as .xlsx or .csv.")
    if suffix == ".xlsx":
        return _workbook(path, is_header, sheet)
    if suffix == ".parquet":
        return _from_header(_parquet(path), is_header)
    return (
        _from_header(json_rows(path), is_header) if suffix in JSON else _delimited(path, is_header)
    )


def place(path: Path, number: int) -> str:
    return f"{path}, {'row' if path.suffix.lower() in ('.xlsx', '.parquet') else 'line'} {number}"


def json_rows(path: Path) -> Rows:
    """Objects, one on each line or in one array. Their keys are the header."""
    columns = dict.fromkeys(_plain(key) for _, entry in _objects(path) for key in entry)
    yield 0, [*columns, "#"]  # a cell more, so that no object passes for a blank row
    for number, entry in _objects(path):
        cells = {_plain(key): _text(value) for key, value in entry.items()}
        yield number, [*(cells.get(column, "") for column in columns), str(number)]


def _plain(key: str) -> str:
    return key.strip().lower()


def _objects(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    # Numbers stay as they are written, so that 2009 is the year 2009.
    decoder, number = json.JSONDecoder(parse_int=str, parse_float=str), 1
    try:
        if path.suffix.lower() == ".json" and (text := read_text(path)).lstrip().startswith("["):
            entries: Iterator[tuple[int, Any]] = enumerate(decoder.decode(text), start=1)
        else:
            entries = ((n, line) for n, line in enumerate(_lines(path), start=1) if line.strip())
        for number, given in entries:
            entry = decoder.decode(given) if isinstance(given, str) else given
            if not isinstance(entry, dict):
                raise HarnessError(f"{place(path, number)}: expected an object, in {{braces}}.")
            yield number, entry
    except (json.JSONDecodeError, RecursionError) as error:
        raise HarnessError(
            f"{place(path, number)}: not valid JSON. Put one whole object on each line."
        ) from error


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            while line := file.readline(_MAX_LINE):
                if len(line) == _MAX_LINE:
                    raise HarnessError(f"{path} has a line of over {_MAX_LINE:,} characters.")
                yield line
    except UnicodeDecodeError, OSError:
        read_text(path)  # which says what is wrong, and where
        raise


def _delimited(path: Path, is_header: IsHeader) -> Rows:
    lines = _lines(path)
    for above, line in enumerate(islice(lines, HEADER_LINES), start=1):
        # The tab comes first: a lone column is split by nothing, and its texts may have commas.
        for delimiter in "\t,;|":
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            if is_header(cells):
                yield above, cells
                reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
                number = above + 1
                try:
                    for cells in reader:
                        yield number, cells
                        number = above + reader.line_num + 1
                except csv.Error as error:
                    raise HarnessError(f"{place(path, number)}: {error}.") from error
                return


def _parquet(path: Path) -> Rows:
    import pyarrow
    from pyarrow import parquet

    try:
        file, number = parquet.ParquetFile(path), 0
        yield 0, file.schema_arrow.names
        for batch in file.iter_batches():
            columns = [map(_text, column.to_pylist()) for column in batch.columns]
            yield from enumerate(map(list, zip(*columns, strict=True)), start=number + 1)
            number += len(batch)
    except (pyarrow.ArrowException, ValueError, OverflowError) as error:
        raise HarnessError(f"Cannot read {path} as Parquet: {error}") from error


def _workbook(path: Path, is_header: IsHeader, wanted: str | None) -> Rows:
    import openpyxl

    def rows(sheet: Any) -> Rows:
        sheet.reset_dimensions()  # which some programs write wrongly
        cells = ([_cell_text(cell) for cell in row] for row in sheet.iter_rows(min_row=1))
        found = _from_header(enumerate(cells, start=1), is_header)
        for number, header in islice(found, 1):
            yield number, header
            yield from ((n, row + [""] * (len(header) - len(row))) for n, row in found)

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
                raise ValueError(f"it unpacks to over {MAX_FILE_BYTES // 10**9} GB")
        with path.open("rb") as file:
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            sheets = {s.title: s for s in book.worksheets if next(rows(s), None)}
            if len(sheets) > 1 and wanted is None:
                raise HarnessError(
                    f"{path}: the sheets {' and '.join(map(repr, sheets))} each have such a table. "
                    "Choose one with --set sheet=NAME."
                )
            if len(sheets) > 1 and wanted not in sheets:
                raise unknown("sheet", str(wanted), sheets)
            for title, sheet in sheets.items():
                yield from rows(sheet) if title == wanted or len(sheets) == 1 else ()
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise HarnessError(f"Cannot read {path} as a workbook: {error}.") from error


def _from_header(rows: Rows, is_header: IsHeader) -> Rows:
    for number, cells in islice(rows, HEADER_LINES):
        if is_header(cells):
            yield number, cells
            yield from rows
            return


def _cell_text(cell: Any) -> str:
    """As it is shown: a spreadsheet keeps "March 2009" as a day, and 007 as 7."""
    value, shown = cell.value, (cell.number_format or "").lower()
    if isinstance(value, date):
        parts = re.sub(r'\[.*?\]|".*?"', "", shown)
        return _text(value)[: 10 if "d" in parts or "y" not in parts else 7 if "m" in parts else 4]
    return _text(value).zfill(len(shown)) if value and set(shown) == {"0"} else _text(value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, list):
        return json.dumps(list(map(_text, value)))
    if isinstance(value, float):  # a data frame's column with blanks: 2009.0, and NaN
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None else str(value)
