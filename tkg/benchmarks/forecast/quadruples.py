"""Reads the layouts in which forecasting sets are published: facts as ids, and id maps."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tkg.benchmarks.forecast.given_splits import (
    are_events,
    first_overlap,
    with_given_splits,
    with_validation,
)
from tkg.benchmarks.forecast.id_maps import map_file, read_id_map, renumbered
from tkg.benchmarks.forecast.timeline import Timeline
from tkg.errors import HarnessError
from tkg.graph.read.bounds import bounds_of
from tkg.graph.read.coded import CodedRows
from tkg.graph.read.date_cells import looks_like_date
from tkg.graph.read.fact_columns import HEADINGS, NAMES
from tkg.graph.read.facts import FactFiles
from tkg.graph.read.files import lines_of
from tkg.graph.read.options import Note, ReadOptions
from tkg.graph.read.rows import Rows
from tkg.graph.read.table import Table
from tkg.graph.times import Time

_STEMS = {"train": ("train",), "valid": ("valid", "dev", "val", "validation"), "test": ("test",)}
_ID = re.compile(r"\d{1,9}", re.ASCII)
_SAMPLE = 1_000  # rows of each file


class Calendar(NamedTuple):
    origin: Time  # of time 0; its precision is the unit
    per_unit: int

    def date(self, time: str) -> str:
        origin = np.datetime64(str(self.origin))
        return str(np.array(origin.astype(int) + int(time) // self.per_unit).astype(origin.dtype))


CALENDARS = {
    "icews14": Calendar(Time(2014, 1, 1), 24),
    "icews14s": Calendar(Time(2014, 1, 1), 24),
    "icews18": Calendar(Time(2018, 1, 1), 24),
    "wiki": Calendar(Time(1786), 1),
    "yago": Calendar(Time(1830), 1),
}


def split_files(files: Mapping[str, Path]) -> dict[str, Path]:
    """By split. Empty, unless there are a training and a test file, and their rows are ids."""
    for pattern in ("{}.txt", "{}2id.txt", "{}.tsv", "{}"):
        names = {pattern.format(stem): split for split, own in _STEMS.items() for stem in own}
        found = {split: files[name] for name, split in names.items() if name in files}
        if {"train", "test"} <= found.keys():
            _, first = next(_rows(found["train"]), (0, []))
            if all(map(_ID.fullmatch, first[:3])):
                return found
    return {}


def has_intervals(splits: Mapping[str, Path]) -> bool:
    """Whether a fifth column has ends. Published sets fill it with 0, -1 or a row's number."""
    rows = [row for path in splits.values() for _, row in islice(_rows(path), _SAMPLE)]
    pairs = [(row[3], row[4]) for row in rows if len(row) > 4 and row[4] not in ("-1", "0", "1")]
    numbers = [(int(start), int(end)) for start, end in pairs if (start + end).isdecimal()]
    if any(re.search(r"#|\d-\d", end) and looks_like_date(end) for _, end in pairs):
        return True
    fifths = [row[4] for row in rows[:4] if len(row) > 4]
    is_count = fifths in (["0", "1", "2", "3"], ["1", "2", "3", "4"])
    return not is_count and sum(start <= end for start, end in numbers) > 0.9 * len(numbers)


def read_id_facts(
    files: Mapping[str, Path], calendar: Calendar | None, options: ReadOptions, note: Note
) -> FactFiles:
    splits = split_files(files)
    dates = ["start", "end"] if has_intervals(splits) else ["date"]
    # OpenKE puts the relation last.
    is_openke = "2id" in splits["train"].name
    header = [*(("subject", "object", "relation") if is_openke else NAMES), *dates]
    if is_openke or len(dates) > 1:
        note(f"took the columns as {', '.join(header)}.")

    def table_at(path: Path) -> Table:
        return Table(path, HEADINGS, NAMES, None, lambda *_: _with_header(path, header))

    rows = CodedRows(list(splits.values()), table_at)
    for role in NAMES:
        if (faulty := ~rows.where(role, _ID.fullmatch)).any():
            raise rows.error(faulty, f"expected {', '.join(header[:3])} as whole numbers")
    _name_times(rows, dates, calendar, map_file(files, "time"), note)
    bounds = bounds_of(rows, options, note, expects_steps=calendar is None)
    subject, relation, object_ = (rows.converted(role, int) for role in NAMES)
    keys, labels, (subject, object_) = renumbered(files, "entity", np.stack([subject, object_]))
    _, relations, relation = renumbered(files, "relation", relation)
    # HyTE's sets have a few reversed intervals.
    rows.keep(kept := bounds.start <= bounds.end)
    columns = bounds.columns(subject, relation, object_)[:, kept]
    seconds = None if bounds.seconds is None else bounds.seconds[kept]
    return FactFiles.of((keys, labels, relations), columns, rows, seconds, int((~kept).sum()))


def id_timeline(
    splits: Mapping[str, Path], found: FactFiles, notes: list[str], note: Note
) -> Timeline:
    found, timed = found.with_times_of_day()
    parts = dict(zip(splits, map(np.sort, found.facts), strict=True))
    if not are_events(found.graph):
        return with_given_splits(found.graph, {s: [ids] for s, ids in parts.items()}, note)
    if overlap := first_overlap(found.graph, parts):
        raise HarnessError(
            f"{splits[overlap[1]]} begins before {splits[overlap[0]].name} ends. Forecasting "
            "needs splits that follow each other in time."
        )
    return with_validation(found.graph, parts, [*notes, *timed])


def _name_times(
    rows: CodedRows, roles: list[str], calendar: Calendar | None, id_map: Path | None, note: Note
) -> None:
    """Puts dates in the place of numbers that stand for them."""
    if calendar:
        rows.derive("date", calendar.date, "date")
        return
    if "end" in roles:
        rows.derive("end", lambda end: "" if end == "-1" else end, "end")
    dates = {str(id_): date for id_, date in read_id_map(id_map).items()} if id_map else {}
    if id_map and set(rows.distinct(*roles)) <= {*dates, ""}:
        note(f"took the times from {id_map.name}.")
        for role in roles:
            rows.derive(role, lambda time: dates.get(time, ""), role)


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    rows = filter(lambda row: row[1], enumerate(map(str.split, lines_of(path)), start=1))
    yield from (row for row in islice(rows, 1) if len(row[1]) > 1)  # OpenKE begins with a count
    yield from rows


def _with_header(path: Path, header: list[str]) -> Rows:
    yield 0, header
    for number, cells in _rows(path):
        if len(cells) < 4:
            raise HarnessError(
                f"{path}, line {number}: expected {', '.join(header[:3])} and a time. A graph "
                "without times cannot be used."
            )
        yield number, cells[: len(header)]
