"""Reads a user's table of facts."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from tkg.errors import HarnessError
from tkg.graph.clock import DAY
from tkg.graph.graph import Graph, Ints, SetAside, in_time_order
from tkg.graph.moments import in_moments
from tkg.graph.read.bounds import bounds_of
from tkg.graph.read.coded import CodedRows
from tkg.graph.read.date_cells import UNKNOWN_VALUE
from tkg.graph.read.entities import check_names, entities_of, numbered, settle_names
from tkg.graph.read.fact_columns import NAMES
from tkg.graph.read.fact_table import fact_table, is_event_export, note_layout
from tkg.graph.read.options import DEFAULTS, Note, ReadOptions, unsaid
from tkg.graph.read.table import tidied


class FactFiles(NamedTuple):
    graph: Graph
    set_aside: SetAside
    facts: list[Ints]  # for each file, the id of each row's fact
    seconds: Ints | None  # for all the rows, as in `Bounds`

    @classmethod
    def of(
        cls,
        names: tuple[list[str], list[str], list[str]],  # keys, labels and relations
        columns: Ints,
        rows: CodedRows,
        seconds: Ints | None,
        reversed_rows: int = 0,
    ) -> Self:
        ordered, ids = in_time_order(columns)
        graph, cuts = Graph(*names, ordered), rows.files.searchsorted(range(1, len(rows.tables)))
        timed = 0 if seconds is None else int(np.count_nonzero(seconds % DAY))
        set_aside = SetAside(reversed_rows, len(ids) - len(graph), timed)
        return cls(graph, set_aside, np.split(ids, cuts), seconds)

    def with_times_of_day(self) -> tuple[FactFiles, list[str]]:
        """For forecasting, to which the order within a day matters. Also gives notes."""
        if self.seconds is None:
            return self, []
        graph, ids, notes = in_moments(self.graph, np.concatenate(self.facts), self.seconds)
        cuts = np.cumsum(list(map(len, self.facts)))[:-1]
        return self._replace(graph=graph, facts=np.split(ids, cuts)), notes

    def with_repeats_counting(self) -> tuple[Graph, SetAside]:
        """In a forecasting set's splits, a repeated row is a query of its own."""
        return self.graph, self.set_aside._replace(repeated=0)


def read_facts(
    path: Path, options: ReadOptions = DEFAULTS, note: Note = unsaid
) -> tuple[Graph, SetAside]:
    """Read `subject, relation, object` and either `date` or `start, end`."""
    return read_fact_files([path], options, note)[:2]


def read_fact_files(paths: Sequence[Path], options: ReadOptions, note: Note) -> FactFiles:
    """The same, for a table in several files."""
    table = fact_table(paths[0], options)
    note_layout(table, note)
    rows = CodedRows(paths, lambda path: table if path == table.path else fact_table(path, options))
    if options.relation is not None:
        rows.fill("relation", tidied(options.relation))
    if "start" in rows.columns and "end" not in rows.columns:
        note("no row has an end, so took every fact as ongoing.")
        rows.fill("end", "")
    for role in NAMES:
        settle_names(rows, role, note)
    _drop_unnamed(rows, note)
    for role in NAMES:
        check_names(rows, role)
    keys, labels, (subject, object_) = entities_of(rows)
    relations, [relation] = numbered(rows, "relation")
    bounds = bounds_of(rows, options, note)
    if (is_reversed := bounds.end < bounds.start).any():
        began, ended = (rows.text(edge, is_reversed) for edge in ("start", "end"))
        raise rows.error(is_reversed, f"the fact ends ({ended}) before it starts ({began})")
    columns, seconds = bounds.columns(subject, relation, object_), bounds.seconds
    del bounds, subject, relation, object_  # before sorting doubles the memory
    return FactFiles.of((keys, labels, relations), columns, rows, seconds)


def _drop_unnamed(rows: CodedRows, note: Note) -> None:
    """Events with one actor, and Wikidata's "unknown value", link no two entities."""
    absent = ("", "NULL", "NA") if is_event_export(rows.tables[0]) else ()

    def is_unnamed(name: str) -> bool:
        return name in absent or ("/genid/" in name and bool(UNKNOWN_VALUE.fullmatch(name)))

    unnamed = rows.where("subject", is_unnamed) | rows.where("object", is_unnamed)
    if unnamed.all():
        raise HarnessError(f"{rows.tables[0].path} has no row with both a subject and an object.")
    if unnamed.any():
        note(f"set aside {unnamed.sum():,} of {len(rows):,} rows, which lack a subject or object.")
        rows.keep(~unnamed)
