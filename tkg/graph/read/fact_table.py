"""Opens a table of facts, with or without a header."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from tkg.errors import HarnessError
from tkg.graph.read.cells import rows_of
from tkg.graph.read.date_cells import looks_like_date
from tkg.graph.read.fact_columns import DATES, HEADINGS, NAMES, match_fact_columns
from tkg.graph.read.neo4j import APOC_ENDS, apoc_records, relationships_in
from tkg.graph.read.options import Note, ReadOptions
from tkg.graph.read.records import RECORD_NUMBER, record_rows
from tkg.graph.read.rows import HeaderSearch, Rows
from tkg.graph.read.table import NoHeaderError, Table, plain

_ASSUMED = -1  # the line number of a header that is not in the file
_NO_COLUMN = "absent"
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
    has_ends = "end" in roles or ("start" in roles and _has_no_ends(table, options))
    # A date may be the start that goes with an end.
    if not (has_ends if "start" in roles else "date" in roles):
        raise NoHeaderError(
            f"{path} needs a date column, or both a start and an end column. If they have other "
            "names, map them, as in --set columns.date=HEADING. If no fact has ended, add "
            f"--set columns.end={_NO_COLUMN}."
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
    return bool({"eventtext", "actor1name", "actor1code"} & set(map(plain, table.header)))


def _has_no_ends(table: Table, options: ReadOptions) -> bool:
    """Records may leave out what is null, as Neo4j and R do, so that none has an end."""
    # With other keys, one may be the end under a name that we do not know. Graphiti's is fixed.
    has_no_others = table.header[len(table.roles) :] == [RECORD_NUMBER]
    is_graphiti = plain(table.heading("start")) == "validat" and RECORD_NUMBER in table.header
    return options.columns.get("end") == _NO_COLUMN or has_no_others or is_graphiti


def _table(path: Path, options: ReadOptions) -> Table:
    absent = {"relation": options.relation is not None}
    absent["end"] = options.columns.get("end") == _NO_COLUMN
    headings = {role: names for role, names in HEADINGS.items() if not absent.get(role)}
    required = [role for role in NAMES if role in headings]
    mapped = {role: name for role, name in options.columns.items() if role in headings}
    read = partial(_fact_rows, required=required, mapped=mapped)
    return Table(path, headings, required, options, read, match_fact_columns)


def _fact_rows(
    path: Path, search: HeaderSearch, required: list[str], mapped: Mapping[str, str]
) -> Rows:
    def is_apoc(cells: list[str]) -> bool:
        return set(APOC_ENDS) <= set(cells)

    rows = rows_of(path, replace(search, accepts=lambda c: is_apoc(c) or search.accepts(c)))
    if first := next(rows, None):
        if is_apoc(first[1]):
            return record_rows(relationships_in(apoc_records(first[1], rows)).copy)
        return chain([first], rows)
    assumed = partial(_assumed_header, required=required, mapped=mapped)
    top = HeaderSearch(lambda cells: bool(assumed(cells)), search.sheet, depth=1)
    _, cells = first = next(rows_of(path, top), (0, []))
    if not first[0]:  # also the keys of records, which are no fact
        return iter(())
    header = assumed(cells)
    if header[-1] == "end" and not any(
        "".join(row[len(header) - 1 :]).strip() for _, row in rows_of(path, top)
    ):
        header = [*required, "date"]  # the lines only end in a delimiter
    return chain([(_ASSUMED, header)], rows_of(path, top))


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
