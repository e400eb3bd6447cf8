"""A user's table: which column has which role, and the rows that are not blank."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path

from tkg.errors import HarnessError
from tkg.graph.dates import DateOrder
from tkg.graph.read.cells import IsHeader, Rows, place, rows_of

# Role → its headings, best first. Those in one string are equally good, so two of them conflict.
Headings = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class ReadOptions:
    """What settles an ambiguous file."""

    date_order: DateOrder | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # role → its heading
    sheet: str | None = None


DEFAULTS = ReadOptions()


class Table:
    """Iterating gives each row's number, and its cells in the order of `roles`."""

    def __init__(
        self,
        path: Path,
        headings: Headings,
        required: Sequence[str],
        options: ReadOptions | None,  # None, for a file to which no option applies
        read: Callable[[Path, IsHeader, str | None], Rows] = rows_of,
    ) -> None:
        self.path, self._can_map, options = path, options is not None, options or DEFAULTS
        mapped = {role: name for role, name in options.columns.items() if role in headings}
        ranks = {
            name: (role, rank)
            for role, groups in headings.items()
            for rank, names in enumerate(groups)
            for name in names.split()
            if role not in mapped
        } | {_plain(name): (role, 0) for role, name in mapped.items()}

        def is_header(cells: list[str]) -> bool:
            return {ranks.get(_plain(cell), ("",))[0] for cell in cells} >= set(required)

        self._rows = read(path, is_header, options.sheet)
        _, self._header = next(self._rows, (0, []))
        if not is_header(self._header):
            wanted = ", ".join(repr(mapped[role]) if role in mapped else role for role in required)
            fix = f" If yours has other names, map them, as in --set columns.{required[0]}=HEADING."
            raise HarnessError(f"{path} has no header with {wanted}.{fix * self._can_map}")
        self._columns = self._find_columns(ranks)
        if missing := [name for role, name in mapped.items() if role not in self._columns]:
            raise HarnessError(f"{path} has no column {missing[0]!r}.")
        self.roles = [role for role in headings if role in self._columns]

    def __iter__(self) -> Iterator[tuple[int, tuple[str, ...]]]:
        header, places = self._header, [self._columns[role] for role in self.roles]
        width = max(i for i, cell in enumerate(header) if cell.strip()) + 1
        # Only a blank end or split may be left off: any other short row has lost a cell.
        least = max(i for role, i in self._columns.items() if role not in ("end", "split")) + 1
        pick, first = itemgetter(*places, 0), places[0]
        for number, cells in self._rows:
            if len(cells) != width or not cells[first].strip():
                if not "".join(cells).strip():
                    continue
                if "".join(cells[width:]).strip():
                    raise self.error(number, "more cells than the header has. Quote its texts")
                if len(cells) < least:
                    raise self.error(number, f"{len(cells)} cells, but the header has {width}")
                cells = cells + [""] * (len(header) - len(cells))
            if cells != header:  # as in files that were joined
                yield number, pick(cells)[:-1]

    def error(self, number: int, problem: object) -> HarnessError:
        return HarnessError(f"{place(self.path, number)}: {problem}.")

    def _find_columns(self, ranks: Mapping[str, tuple[str, int]]) -> dict[str, int]:
        known = [(*ranks[n], i) for i, n in enumerate(map(_plain, self._header)) if n in ranks]
        best: dict[str, tuple[int, int]] = {}
        for role, rank, i in sorted(known):
            best_rank, column = best.setdefault(role, (rank, i))
            if best_rank == rank and column != i:
                fix = f", or add --set columns.{role}=HEADING" * self._can_map
                raise HarnessError(
                    f"{self.path}: the columns {self._header[column]!r} and {self._header[i]!r} "
                    f"both give the {role}. Rename one{fix}."
                )
        return {role: column for role, (_, column) in best.items()}


def tidied(cell: str) -> str:
    """With composed accents, plain spaces, and only characters that can be written out."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.encode(errors="replace").decode())
        cell = cell.replace("\u200b", "").replace("\ufeff", "")
    return " ".join(cell.split())


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", tidied(heading).lower())
