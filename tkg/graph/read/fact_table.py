"""Opens a table of facts, with or without a header."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from tkg.errors import HarnessError
from tkg.graph.read.cells import rows_of
from tkg.graph.read.date_cells import looks_like_date
from tkg.graph.read.fact_columns import DATES, HEADINGS, NAMES, match_fact_columns
from tkg.graph.read.neo4j import APOC_ENDS, apoc_records, relationships_in
from tkg.graph.read.options import Note, ReadOptions
from tkg.graph.read.records import record_rows
from tkg.graph.read.rows import HeaderSearch, Rows
from tkg.graph.read.table import NoHeaderError, Table, match_headings, plain

_ASSUMED = -1  # the line number of a header that is not in the file
_ICEWS = {1: "Event Date", 2: "Source Name", 5: "Event Text", 8: "Target Name"}
_GDELT = {1: "SQLDATE", 6: "Actor1Name", 16: "Actor2Name", 26: "EventCode"}
# By their number of columns. GDELT has 57 up to March 2013, then 58, and 61 in version 2.
_EVENT_FILES = {20: _ICEWS, 57: _GDELT, 58: _GDELT, 61: _GDELT}


def fact_table(path: Path, options: ReadOptions) -> Table:
    try:
        table = _table(path, options)
    except NoHeaderError as error:
        with suppress(HarnessError):
            if options.relation is None and _table(path, replace(options, relation="any")):
                error.args = (
                    f"{path} has no column for the relation. If every row has the same one, name "
                    "it with --set relation=NAME. Or map it with --set columns.relation=HEADING.",
                )
        raise
    roles = set(table.roles)
    if ("start" in roles) != ("end" in roles) or not roles & set(DATES):
        raise NoHeaderError(
            f"{path} needs a date column, or both a start and an end column. If they have other "
            "names, map them, as in --set columns.date=HEADING. If no fact has ended, add an "
            "empty column called end."
        )
    return table


def note_layout(table: Table, note: Note) -> None:
    if table.header_line == _ASSUMED:
        places = sorted((table.header.index(table.heading(role)), role) for role in table.roles)
        taken = ", ".join(f"{column + 1} as the {role}" for column, role in places)
        note(f"there is no header, so took column {taken}.")
    else:
        table.note_columns(note)


def is_event_export(table: Table) -> bool:
    """Whether it is from GDELT or ICEWS, which also record events that have only one actor."""
    return bool({"eventtext", "actor1name"} & set(map(plain, table.header)))


def _table(path: Path, options: ReadOptions) -> Table:
    roles = [role for role in HEADINGS if role != "relation" or options.relation is None]
    headings, required = {r: HEADINGS[r] for r in roles}, [r for r in NAMES if r in roles]
    read = partial(_fact_rows, required=required, mapped=options.columns)
    return Table(path, headings, required, options, read, match_fact_columns)


def _fact_rows(
    path: Path, search: HeaderSearch, required: list[str], mapped: Mapping[str, str]
) -> Rows:
    def is_apoc(cells: list[str]) -> bool:
        return set(APOC_ENDS) <= set(cells)

    rows = rows_of(path, replace(search, accepts=lambda c: is_apoc(c) or search.accepts(c)))
    if first := next(rows, None):
        if is_apoc(first[1]):
            rows = record_rows(relationships_in(apoc_records(first[1], rows)).copy)
            first = next(rows)
        yield from _with_end(first, rows, mapped)
        return
    assumed = partial(_assumed_header, required=required, mapped=mapped)
    rows = rows_of(path, HeaderSearch(lambda cells: bool(assumed(cells)), search.sheet, depth=1))
    if (first := next(rows, None)) and first[0]:  # the keys of records, in row 0, are no fact
        yield _ASSUMED, assumed(first[1])
        yield first
        yield from rows


def _with_end(first: tuple[int, list[str]], rows: Rows, mapped: Mapping[str, str]) -> Rows:
    """Records may leave out what is null, as Neo4j and R do, so that none has an end."""
    number, header = first
    found = match_headings(header, HEADINGS, {}) if header[-1:] == ["#"] and not mapped else {}
    if "start" in found and not found.keys() & {"end", "date"} and _has_only_known(header, found):
        yield number, [*header, "end"]
        yield from ((line, [*cells, ""]) for line, cells in rows)
    else:
        yield first
        yield from rows


def _has_only_known(header: list[str], found: Mapping[str, list[int]]) -> bool:
    """Whether no other key could be the end. Graphiti's have fixed names."""
    used = {column for columns in found.values() for column in columns}
    others = [name for i, name in enumerate(header[:-1]) if i not in used]
    return "valid_at" in header or all(name.endswith("_key") for name in others)


def _assumed_header(cells: list[str], required: list[str], mapped: Mapping[str, str]) -> list[str]:
    """For a file whose first row is a fact. `mapped` may give columns by their number."""
    width, numbers = len(cells), [str(column + 1) for column in range(len(cells))]
    dates = [cell.strip() for cell in cells[len(required) :]]
    if set(required) <= mapped.keys() and set(mapped.values()) <= set(numbers):
        is_fact = all(looks_like_date(cells[int(mapped[r]) - 1]) for r in DATES if r in mapped)
        last = {width - 1: "date"} if is_fact and not mapped.keys() & set(DATES) else {}
        return [last.get(i, number) for i, number in enumerate(numbers)] if is_fact else []
    if width in _EVENT_FILES and cells[0].isdecimal() and re.fullmatch(r"[\d-]{8,10}", cells[1]):
        return [_EVENT_FILES[width].get(i, number) for i, number in enumerate(numbers)]
    if not all(map(looks_like_date, dates)) or not any(re.search(r"[\d#]", d) for d in dates):
        return []
    if len(dates) == 2 and not any(re.fullmatch(r"-?\d\d?", date) for date in dates):
        return [*required, "start", "end"]
    return [*required, "date"] if len(dates) == 1 else []
