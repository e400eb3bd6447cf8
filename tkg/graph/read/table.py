"""A user's table: which column has which role, and the rows that are not blank."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import itemgetter
from pathlib import Path

from tkg.errors import HarnessError
from tkg.graph.read.cells import rows_of
from tkg.graph.read.files import format_of
from tkg.graph.read.options import DEFAULTS as DEFAULTS
from tkg.graph.read.options import Note
from tkg.graph.read.options import ReadOptions as ReadOptions
from tkg.graph.read.rows import WORKBOOKS, HeaderSearch, Rows, Unreadable, place

# Role → its headings, best first. Those in one string are equally good, so two of them conflict.
Headings = Mapping[str, Sequence[str]]
Found = dict[str, list[int]]  # role → the columns that fit it best


class NoHeaderError(HarnessError):
    """The file is no table of the kind that was looked for."""


def match_headings(header: Sequence[str], headings: Headings, mapped: Mapping[str, str]) -> Found:
    """`mapped` has the headings that the user gave to some roles."""
    ranks = {
        name: (role, rank)
        for role, groups in headings.items()
        for rank, names in enumerate(groups)
        for name in names.split()
        if role not in mapped
    } | {plain(name): (role, 0) for role, name in mapped.items()}
    known = [(*ranks[name], i) for i, name in enumerate(map(plain, header)) if name in ranks]
    best = {role: rank for role, rank, _ in sorted(known, reverse=True)}
    return {
        role: [i for *fit, i in known if fit == [role, best[role]]]
        for role in headings
        if role in best
    }


class Table:
    """Iterating gives each row's number, and its cells in the order of `roles`."""

    def __init__(
        self,
        path: Path,
        headings: Headings,
        required: Sequence[str],
        options: ReadOptions | None,  # None, for a file to which no option applies
        read: Callable[[Path, HeaderSearch], Rows] = rows_of,
        match: Callable[[Sequence[str], Headings, Mapping[str, str]], Found] = match_headings,
    ) -> None:
        self.path, can_map, options = path, options is not None, options or DEFAULTS
        self._mapped = mapped = {r: name for r, name in options.columns.items() if r in headings}

        def is_header(cells: list[str]) -> bool:
            return match(cells, headings, mapped).keys() >= set(required)

        self._rows = read(path, HeaderSearch(is_header, options.sheet))
        self.header_line, self.header = next(self._rows, (0, []))
        if not is_header(self.header):
            wanted = ", ".join(repr(mapped[role]) if role in mapped else role for role in required)
            fix = f" If yours has other names, map them, as in --set columns.{required[0]}=HEADING."
            raise NoHeaderError(f"{path} has no header with {wanted}.{fix * can_map}")
        found = match(self.header, headings, mapped)
        for role, (column, *others) in found.items():
            if others:
                fix = f", or add --set columns.{role}=HEADING" * can_map
                raise HarnessError(
                    f"{path}: the columns {self.header[column]!r} and {self.header[others[0]]!r} "
                    f"both give the {role}. Rename one{fix}."
                )
        if missing := [name for role, name in mapped.items() if role not in found]:
            raise HarnessError(f"{path} has no column {missing[0]!r}.")
        self._columns = {role: column for role, [column] in found.items()}
        self.roles = list(found)

    def __iter__(self) -> Iterator[tuple[int, tuple[str, ...]]]:
        header, places = self.header, list(self._columns.values())
        width = max(i for i, cell in enumerate(header) if cell.strip()) + 1
        # Only a blank end or split may be left off: any other short row has lost a cell.
        least = 1 + max(i for r, i in self._columns.items() if not r.startswith(("end", "split")))
        first = places[0]
        pick = itemgetter(*places) if places[1:] else lambda cells: (cells[first],)
        rows = self._readable_rows() if format_of(self.path) in WORKBOOKS else self._rows
        for number, cells in rows:
            if len(cells) != width or not cells[first].strip():
                if not "".join(cells).strip():
                    continue
                if "".join(cells[width:]).strip():
                    raise self.error(number, "more cells than the header has. Quote its texts")
                if len(cells) < least:
                    raise self.error(number, f"{len(cells)} cells, but the header has {width}")
                cells = cells + [""] * (len(header) - len(cells))
            if cells != header:  # as in files that were joined
                yield number, pick(cells)

    def heading(self, role: str) -> str:
        return tidied(self.header[self._columns[role]])

    def note_columns(self, note: Note) -> None:
        """Says which were taken for a role that is not their name, unless the user chose them."""
        taken = [
            f"{self.heading(role)!r} as the {role.removeprefix('date_').replace('_', ' ')}"
            for role in self.roles
            if role not in self._mapped
            and (role.endswith("_label") or plain(self.heading(role)) != plain(role))
        ]
        if taken:
            note(f"took the column {', '.join(taken)}.")

    def error(self, number: int, problem: object) -> HarnessError:
        return HarnessError(f"{place(self.path, number)}: {problem}.")

    def _readable_rows(self) -> Rows:
        for number, cells in self._rows:
            for column in self._columns.values():
                if isinstance(cells[column], Unreadable):
                    raise self.error(number, cells[column])
            yield number, ["" if isinstance(cell, Unreadable) else cell for cell in cells]


def tidied(cell: str) -> str:
    """With composed accents, plain spaces, and only characters that can be written out."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.encode(errors="replace").decode())
        cell = cell.replace("\u200b", "").replace("\ufeff", "")
    return " ".join(cell.split())


def plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", tidied(heading).lower())
