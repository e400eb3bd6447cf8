"""Reads a user's table of facts. Each distinct cell is checked and converted once."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count, islice
from pathlib import Path

import numpy as np

from tkg.errors import HarnessError
from tkg.graph.dates import AmbiguousDateError, DateOrder, order_shown_by, parse_date
from tkg.graph.graph import Graph, Ints, SetAside, bound_columns
from tkg.graph.names import MAX_NAME_LENGTH
from tkg.graph.read.table import DEFAULTS, ReadOptions, Table, tidied
from tkg.graph.times import Bound, Open

MAX_FACTS = 50_000_000

HEADINGS = {
    "subject": ("subject head", "subj s headentity sourcename entity1", "source entity"),
    "relation": ("relation predicate", "rel r p relationship property eventtext", "event type"),
    "object": ("object tail", "obj o tailentity targetname entity2", "target value"),
    "start": ("start startdate starttime startyear from", "begin since validfrom fromdate"),
    "end": ("end enddate endtime endyear to until", "validto validuntil todate"),
    "date": ("date", "eventdate datetime timestamp pointintime", "time", "year"),
}
NAMES = ("subject", "relation", "object")

_UNKNOWN = {"?", "unknown", "####", "####-##-##"}
_ONGOING = {"", "ongoing", "present", "now", "current"}


def read_facts(path: Path, options: ReadOptions = DEFAULTS) -> tuple[Graph, SetAside]:
    """Read `subject, relation, object` and either `date` or `start, end`."""
    table = Table(path, HEADINGS, NAMES, options)
    if ("start" in table.roles) != ("end" in table.roles) or len(table.roles) == len(NAMES):
        raise HarnessError(
            f"{path} needs a date column, or both a start and an end column. If they have other "
            "names, map them, as in --set columns.date=HEADING."
        )
    cells = _Cells(table)
    if not len(cells.lines):
        raise HarnessError(f"{path} has a header but no facts.")
    keys, (subject, object_) = cells.names("subject", "object")
    relations, [relation] = cells.names("relation")
    start, start_kind, end, end_kind = _bounds(cells, options.date_order)
    graph = Graph.from_columns(
        keys, relations, np.stack([start, end, subject, relation, object_, start_kind, end_kind])
    )
    return graph, SetAside(repeated=len(cells.lines) - len(graph))


class _Cells:
    """A table as numbers that stand for its distinct texts."""

    def __init__(self, table: Table) -> None:
        self.table, self.lines = table, array("i")
        numbers: dict[str, int] = defaultdict(count().__next__)
        codes, rows = array("i"), iter(table)
        while chunk := list(islice(rows, 256)):
            lines, texts = zip(*chunk, strict=True)
            self.lines.extend(lines)
            codes.extend(map(numbers.__getitem__, chain.from_iterable(texts)))
            if len(self.lines) > MAX_FACTS:
                raise HarnessError(f"{table.path} has more than the limit of {MAX_FACTS:,} facts.")
        self.texts = list(map(tidied, numbers))
        columns = np.asarray(codes, np.int32).reshape(-1, len(table.roles)).T
        self.columns: dict[str, Ints] = dict(zip(table.roles, columns, strict=True))

    def used(self, *roles: str) -> list[int]:
        is_used = np.zeros(len(self.texts), bool)
        for role in roles:
            is_used[self.columns[role]] = True
        return np.flatnonzero(is_used).tolist()

    def names(self, *roles: str) -> tuple[list[str], list[Ints]]:
        """The sorted names in some columns, and those columns as positions among them."""
        used = self.used(*roles)
        for code in used:
            if not 0 < len(self.texts[code]) <= MAX_NAME_LENGTH:
                role = next(role for role in roles if code in self.columns[role])
                fault = f"over {MAX_NAME_LENGTH:,} characters long" if self.texts[code] else "empty"
                raise self.error(self.columns[role] == code, f"the {role} is {fault}")
        names = sorted({self.texts[code] for code in used})
        position, ids = {name: i for i, name in enumerate(names)}, np.zeros(len(self.texts), "i4")
        ids[used] = [position[self.texts[code]] for code in used]
        return names, [ids[self.columns[role]] for role in roles]

    def error(self, is_faulty: np.ndarray, problem: object) -> HarnessError:
        return self.table.error(self.lines[int(is_faulty.argmax())], problem)


def _bounds(cells: _Cells, order: DateOrder | None) -> Sequence[Ints]:
    """The columns start, start_kind, end and end_kind."""
    roles, columns, texts = cells.table.roles[len(NAMES) :], cells.columns, cells.texts
    if order is None:
        shown = {order_shown_by(texts[code]) for code in cells.used(*roles)} - {None}
        order = shown.pop() if len(shown) == 1 else None
    is_point = np.full(len(cells.lines), "date" in roles)
    if len(roles) == 3:  # the date counts in rows that have no interval
        is_blank = np.array([not text for text in texts])
        is_point = is_blank[columns["start"]] & is_blank[columns["end"]]

    def converted(edge: str) -> Ints:
        found = np.zeros((2, len(is_point)), np.int32)
        for role, rows in (("date", is_point), (edge, ~is_point)):
            codes = np.unique(columns[role][rows]).tolist() if rows.any() else []
            by_code = np.zeros((2, len(texts)), np.int32)
            for code in codes:
                try:
                    bound = _bound(texts[code], role == "end", order)
                except ValueError as error:
                    fix = ". Add --set date_order=dmy or --set date_order=mdy"
                    problem = f"{error}{fix * isinstance(error, AmbiguousDateError)}"
                    raise cells.error(rows & (columns[role] == code), problem) from error
                by_code[:, code] = bound_columns(bound, is_end=edge == "end")
            if codes:
                np.copyto(found, by_code[:, columns[role]], where=rows)
        return found

    (start, start_kind), (end, end_kind) = converted("start"), converted("end")
    if (is_reversed := end < start).any():
        began, ended = (texts[columns[edge][is_reversed.argmax()]] for edge in ("start", "end"))
        raise cells.error(is_reversed, f"the fact ends ({ended}) before it starts ({began})")
    return start, start_kind, end, end_kind


def _bound(cell: str, is_end: bool, order: DateOrder | None) -> Bound:
    if is_end and cell.lower() in _ONGOING:
        return Open.ONGOING
    return Open.UNKNOWN if not cell or cell.lower() in _UNKNOWN else parse_date(cell, order)
