"""A table of plain text cells, for the terminal, the report and exports alike."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    label_columns: int = 1  # the leading columns that hold words, not figures
    groups: Sequence[str] = ()  # a heading above each column's own
    bold: frozenset[tuple[int, int]] = frozenset()  # rows and columns
    label: str = ""  # for a LaTeX reference; by default from the title

    @property
    def flat_header(self) -> list[str]:
        groups = self.groups or [""] * len(self.header)
        return [f"{group} {own}".strip() for group, own in zip(groups, self.header, strict=True)]
