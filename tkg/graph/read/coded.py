"""Tables as numbers that stand for their distinct texts, so that each is converted once."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, count, islice
from pathlib import Path

import numpy as np

from tkg.errors import HarnessError
from tkg.graph.graph import Ints, Mask
from tkg.graph.read.table import Table, tidied

MAX_FACTS = 50_000_000


class CodedRows:
    """The rows of one or more tables. `columns` holds positions in `texts`."""

    def __init__(self, paths: Sequence[Path], table_at: Callable[[Path], Table]) -> None:
        self.tables: list[Table] = []
        numbers: dict[str, int] = defaultdict(count().__next__)
        codes, lines, sizes = array("i"), array("i"), []
        for table in map(table_at, paths):  # one open file at a time
            self.tables.append(table)
            if table.roles != (roles := self.tables[0].roles):
                raise HarnessError(f"{table.path} has other columns than {paths[0]}.")
            rows, before = iter(table), len(lines)
            while chunk := list(islice(rows, 256)):
                own, texts = zip(*chunk, strict=True)
                lines.extend(own)
                codes.extend(map(numbers.__getitem__, chain.from_iterable(texts)))
                if len(lines) > MAX_FACTS:
                    raise HarnessError(f"{table.path} is over the limit of {MAX_FACTS:,} facts.")
            if len(lines) == before:
                raise HarnessError(f"{table.path} has no facts.")
            sizes.append(len(lines) - before)
        self.lines: Ints = np.asarray(lines)
        self.files: Ints = np.arange(len(paths), dtype=np.int32).repeat(sizes)
        self.texts = list(map(tidied, numbers))
        columns = np.asarray(codes, np.int32).reshape(-1, len(roles)).T.copy()
        self.columns: dict[str, Ints] = dict(zip(roles, columns, strict=True))

    def __len__(self) -> int:
        return len(self.lines)

    def used(self, *roles: str) -> list[int]:
        is_used = np.zeros(len(self.texts), bool)
        for role in roles:
            is_used[self.columns[role]] = True
        return np.flatnonzero(is_used).tolist()

    def distinct(self, *roles: str) -> list[str]:
        return [self.texts[code] for code in self.used(*roles)]

    def converted(self, role: str, convert: Callable[[str], int]) -> Ints:
        by_code, used = np.zeros(len(self.texts), np.int32), self.used(role)
        by_code[used] = [convert(self.texts[code]) for code in used]
        return by_code[self.columns[role]]

    def where(self, role: str, test: Callable[[str], object]) -> Mask:
        passing = [code for code in self.used(role) if test(self.texts[code])]
        return np.isin(self.columns[role], passing)

    def combinations(self, *roles: str) -> tuple[list[tuple[str, ...]], Ints]:
        """The distinct texts that some columns have together, and which of them each row has."""
        firsts = which = np.zeros(len(self), np.int64)
        for role in roles:
            pairs = which * len(self.texts) + self.columns[role]
            _, firsts, which = np.unique(pairs, return_index=True, return_inverse=True)
        parts = ([self.texts[code] for code in self.columns[r][firsts].tolist()] for r in roles)
        return list(zip(*parts, strict=True)), which

    def derive(self, role: str, convert: Callable[..., str], *sources: str) -> None:
        """Sets a column from the texts of others. A ValueError is shown with its row."""
        (combinations, which), first = self.combinations(*sources), len(self.texts)
        for at, texts in enumerate(combinations):
            try:
                self.texts.append(convert(*texts))
            except ValueError as error:
                raise self.error(which == at, error) from error
        self.columns[role] = first + which

    def fill(self, role: str, text: str) -> None:
        self.columns[role] = np.full(len(self), len(self.texts), np.int32)
        self.texts.append(text)

    def keep(self, rows: Mask) -> None:
        self.lines, self.files = self.lines[rows], self.files[rows]
        self.columns = {role: column[rows] for role, column in self.columns.items()}

    def text(self, role: str, rows: Mask) -> str:
        """In the first of some rows."""
        return self.texts[self.columns[role][rows.argmax()]]

    def error(self, rows: Mask, problem: object) -> HarnessError:
        first = rows.argmax()
        return self.tables[self.files[first]].error(self.lines.item(first), problem)
