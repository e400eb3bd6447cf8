"""Text tables: CSV and TSV, and the dialects that R, ICEWS and SPARQL services write."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, tee
from pathlib import Path

from tkg.errors import HarnessError
from tkg.graph.read.files import lines_of
from tkg.graph.read.rows import HeaderSearch, Rows, place

_QUOTED = re.compile(r' *"((?:[^"]|"")*)" *')
_RDF_TERM = re.compile(r'<(.*)>|(".*")(?:@[\w-]+|\^\^\S+)?')


def delimited_rows(path: Path, search: HeaderSearch) -> Rows:
    lines = lines_of(path)
    filled = ((number, line) for number, line in enumerate(lines, start=1) if line.strip())
    for above, line in islice(filled, search.depth):
        # The tab comes first: a lone column is split by nothing, and its texts may have commas.
        # R's write.table puts spaces between quoted cells.
        for delimiter in "\t,;|" + " " * line.startswith('"'):
            header = _header(line[:10_000], delimiter)
            if search.accepts(header):
                if delimiter != "\t":
                    rows = _quoted_rows(path, lines, above, delimiter, len(header))
                elif all(cell.startswith("?") for cell in header):
                    rows = _sparql_rows(lines, above)
                else:
                    rows = _tabbed_rows(path, lines, above, len(header))
                return chain([(above, header)], _without_row_names(rows, len(header)))
    return iter(())


def _header(line: str, delimiter: str) -> list[str]:
    if delimiter == "\t":
        return list(map(_unquoted, line.removesuffix("\n").split("\t")))
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _quoted_rows(path: Path, lines: Iterator[str], above: int, delimiter: str, width: int) -> Rows:
    if delimiter == " ":  # R's write.table escapes a quote with a backslash
        lines = (re.sub(r'\\"(?! *$)', '""', line) for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = above + 1
    try:
        for cells in reader:
            last = above + reader.line_num
            if last > number and _has_swallowed_rows(cells, delimiter, width):
                raise csv.Error(f"a quote opens here and closes on line {last}, across whole rows")
            yield number, cells
            number = last + 1
    except csv.Error as error:
        fix = 'Put a cell that has a " in quotes, and write that mark twice'
        raise HarnessError(f"{place(path, number)}: {error}. {fix}.") from error


def _has_swallowed_rows(cells: list[str], delimiter: str, width: int) -> bool:
    """Whether a row's first two lines would each be a whole row."""
    lines = filter(str.strip, delimiter.join(cells).split("\n"))
    return width > 1 and [line.count(delimiter) for line in islice(lines, 2)] == [width - 1] * 2


def _tabbed_rows(path: Path, source: Iterator[str], number: int, width: int) -> Rows:
    """Many programs never quote between tabs, so a line that has every cell is a row."""
    [lines] = tee(source, 1)

    def is_whole(cells: list[str]) -> bool:
        if len(cells) != width or not (cells[-1].startswith('"') and cells[-1].count('"') % 2):
            return len(cells) == width
        following = next(filter(str.strip, *tee(lines, 1)), None)
        return following is None or following.count("\t") == width - 1 > 0

    for line in lines:
        number += 1
        cells = line.removesuffix("\n").split("\t")
        if '"' not in line:
            yield number, cells
        elif is_whole(cells):
            yield number, list(map(_unquoted, cells))
        else:
            row = next(_quoted_rows(path, chain([line], lines), number - 1, "\t", width))
            yield row
            number += "".join(row[1]).count("\n")


def _unquoted(cell: str) -> str:
    return match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell


def _sparql_rows(lines: Iterator[str], above: int) -> Rows:
    for number, line in enumerate(lines, start=above + 1):
        yield number, list(map(_rdf_text, line.removesuffix("\n").split("\t")))


def _rdf_text(term: str) -> str:
    """Of `<address>`, `"text"@en` or `"text"^^type`."""
    if not (match := _RDF_TERM.fullmatch(term)):
        return term
    if match[2] is None:
        return match[1]
    with suppress(ValueError):
        return json.loads(match[2])
    return match[2][1:-1]


def _without_row_names(rows: Rows, width: int) -> Rows:
    """R's write.table numbers its rows, and gives that column no heading."""
    top = list(islice(rows, 50))
    filled = [cells for _, cells in top if "".join(cells).strip()]
    is_numbered = (
        all(len(cells) == width + 1 and cells[0].isdecimal() for cells in filled)
        and len({cells[0] for cells in filled}) == len(filled)
        and any(cells[-1].strip() for cells in filled)  # or the lines only end in a delimiter
    )
    rows = chain(top, rows)
    return ((number, cells[1:]) for number, cells in rows) if is_numbered else rows
