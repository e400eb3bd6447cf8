"""Reads a user's table of facts."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from tkg.errors import HarnessError
from tkg.graph.dates import AmbiguousDateError, DateOrder, order_shown_by, parse_date
from tkg.graph.files import read_text
from tkg.graph.graph import Fact, Graph
from tkg.graph.times import Bound, Open, Time

_HEADERS = {
    "subject": ("subject", "head"),
    "relation": ("relation", "predicate"),
    "object": ("object", "tail"),
    "start": ("start", "startdate", "starttime", "startyear", "from"),
    "end": ("end", "enddate", "endtime", "endyear", "to", "until"),
    "date": ("date", "time", "timestamp", "year"),
}
_ROLES = {spelling: role for role, spellings in _HEADERS.items() for spelling in spellings}
_NAMES = ("subject", "relation", "object")
_UNKNOWN = {"?", "unknown", "####", "####-##-##"}
_ONGOING = {"", "ongoing", "present", "now"}
_HEADER_LINES = 50  # how far down the header may be

Row = dict[str, str]


def read_facts(path: Path, date_order: DateOrder | None = None) -> Graph:
    """Read `subject, relation, object` and either `date` or `start, end`."""
    rows = dict(_rows(path))
    if not rows:
        raise HarnessError(f"{path} has a header but no facts.")
    if date_order is None:
        cells = {cell for row in rows.values() for role, cell in row.items() if role not in _NAMES}
        shown = set(map(order_shown_by, cells)) - {None}
        date_order = shown.pop() if len(shown) == 1 else None

    @cache
    def bound(cell: str, is_end: bool) -> Bound:
        if is_end and cell.lower() in _ONGOING:
            return Open.ONGOING
        return (
            Open.UNKNOWN if not cell or cell.lower() in _UNKNOWN else parse_date(cell, date_order)
        )

    facts = []
    for line, row in rows.items():
        try:
            for role in _NAMES:
                if not row[role]:
                    raise ValueError(f"the {role} is empty")
            if "date" in row and not (row.get("start") or row.get("end")):
                start = end = bound(row["date"], False)
            else:
                start, end = bound(row["start"], False), bound(row["end"], True)
            if isinstance(start, Time) and isinstance(end, Time) and end.last < start.first:
                raise ValueError(f"the fact ends ({end}) before it starts ({start})")
        except AmbiguousDateError as error:
            fix = "Add --set date_order=dmy or --set date_order=mdy."
            raise HarnessError(f"{path}, line {line}: {error}. {fix}") from error
        except ValueError as error:
            raise HarnessError(f"{path}, line {line}: {error}.") from error
        facts.append(Fact(row["subject"], row["relation"], row["object"], start, end))
    return Graph.from_facts(facts)


def _rows(path: Path) -> Iterator[tuple[int, Row]]:
    lines = io.StringIO(unicodedata.normalize("NFC", read_text(path)))
    header_line, delimiter, header = _find_header(path, lines)
    columns = _columns(path, header)
    width = max(i for i, cell in enumerate(header) if cell.strip()) + 1
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = header_line + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[width:]):
                raise csv.Error(f"more cells than the header has; quote names with {delimiter!r}")
            if any(cell.strip() for cell in cells) and cells != header:
                # Only a blank end may be left off: any other short row has lost a cell.
                if any(i >= len(cells) for role, i in columns.items() if role != "end"):
                    raise csv.Error(f"{len(cells)} cells, but the header has {width}")
                cells += [""] * width
                yield line, {role: " ".join(cells[i].split()) for role, i in columns.items()}
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise HarnessError(f"{path}, line {line}: {error}.") from error


def _role(heading: str) -> str | None:
    return _ROLES.get(re.sub(r"[\W_]", "", heading.lower()))


def _find_header(path: Path, lines: io.StringIO) -> tuple[int, str, list[str]]:
    for number, line in zip(range(1, _HEADER_LINES + 1), lines, strict=False):
        for delimiter in ",\t;|":
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            if set(map(_role, cells)) >= set(_NAMES):
                return number, delimiter, cells
    raise HarnessError(
        f"{path} has no header with the columns subject, relation and object, "
        "followed by date, or by start and end."
    )


def _columns(path: Path, header: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for i, role in enumerate(map(_role, header)):
        if role and columns.setdefault(role, i) != i:
            raise HarnessError(
                f"{path}: the columns {header[columns[role]]!r} and {header[i]!r} both give the "
                f"{role}. Rename one."
            )
    if ("start" in columns) != ("end" in columns) or not {"start", "date"} & set(columns):
        raise HarnessError(f"{path} needs a date column, or both a start and an end column.")
    return columns
