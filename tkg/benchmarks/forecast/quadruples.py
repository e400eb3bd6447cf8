"""Reads the layout in which forecasting sets are published: facts as ids, and id maps."""

import re
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tkg.benchmarks.forecast.timeline import SPLITS, Timeline
from tkg.benchmarks.wikidata12k import read_labels
from tkg.errors import HarnessError
from tkg.graph.events import event_columns, last_share_begins
from tkg.graph.graph import Graph, Ints, in_time_order
from tkg.graph.read.files import read_text
from tkg.graph.times import Time

REQUIRED = ("train.txt", "test.txt")
OPTIONAL = (
    "valid.txt",
    "entity2id.txt",
    "relation2id.txt",
    "entity_labels.tsv",
    "relation_labels.tsv",
)

_MAX_STEPS = 1_000_000
_ROW = re.compile(r"\s*(?:(?:\d{1,18}\s+){3}\d{1,18}(?:\s.*)?)?", re.ASCII)


class Calendar(NamedTuple):
    origin: Time  # of time 0; its precision is the unit
    per_unit: int


CALENDARS = {
    "icews14": Calendar(Time(2014, 1, 1), 24),
    "icews14s": Calendar(Time(2014, 1, 1), 24),
    "icews18": Calendar(Time(2018, 1, 1), 24),
    "wiki": Calendar(Time(1786), 1),
    "yago": Calendar(Time(1830), 1),
}


def read_quadruples(files: Mapping[str, Path], calendar: Calendar | None) -> Timeline:
    parts = {split: _rows(files[f"{split}.txt"]) for split in SPLITS if f"{split}.txt" in files}
    rows, notes = np.concatenate(list(parts.values())), []
    times = rows[:, 3]
    if calendar is None:
        times = times - times.min()
        calendar = Calendar(Time(2000, 1, 1), int(np.gcd.reduce(times)) or 1)
        notes.append(
            "The files give no dates: each step of time is shown as a day from 2000-01-01."
        )
    if (steps := times // calendar.per_unit).max() > _MAX_STEPS:
        raise HarnessError(f"{files['test.txt']}: the times span more than {_MAX_STEPS:,} steps.")
    keys, labels, entities = _numbered(files, "entity", rows[:, [0, 2]])
    _, relation_names, relations = _numbered(files, "relation", rows[:, 1])
    origin = np.datetime64(str(calendar.origin)).astype(int)
    triples = np.stack([entities[:, 0], relations, entities[:, 1]])
    columns, ids = in_time_order(event_columns(triples, origin + steps, calendar.origin.precision))
    graph = Graph(keys, labels, relation_names, columns)
    ends = np.cumsum([len(part) for part in parts.values()])
    splits = dict(zip(parts, map(np.sort, np.split(ids, ends[:-1])), strict=True))
    _check_order(graph, splits, files)
    if "valid" not in splits:
        [cut] = last_share_begins(graph.before(Timeline(graph, splits).begins("test")), 1 / 9)
        late = graph.start[splits["train"]] >= cut.first
        splits |= {"train": splits["train"][~late], "valid": splits["train"][late]}
        notes.append(f"There is no valid.txt, so training facts from {cut} on are for validation.")
    return Timeline(graph, {split: splits[split] for split in SPLITS}, notes)


def _rows(path: Path) -> Ints:
    lines = read_text(path).split("\n")
    for number, line in enumerate(lines, start=1):
        if not _ROW.fullmatch(line):
            raise HarnessError(
                f"{path}, line {number}: expected subject, relation, object and time, as whole "
                "numbers. For facts with names and dates, give --data one table with a header."
            )
    if not any(map(str.strip, lines)):
        raise HarnessError(f"{path} has no facts.")
    return np.loadtxt(lines, np.int64, usecols=range(4), ndmin=2)


def _numbered(files: Mapping[str, Path], kind: str, ids: Ints) -> tuple[list[str], list[str], Ints]:
    """Keys, labels, and the ids renumbered in the keys' order.

    Published ids count up as entities first appear, and so would tell which comes next.
    """
    used = np.unique(ids).tolist()
    if path := files.get(f"{kind}_labels.tsv"):
        names = {int(number): pair for number, pair in read_labels(path).items()}
    elif path := files.get(f"{kind}2id.txt"):
        names = _id_map(path)
    else:
        names = {number: (f"{kind} {number}",) * 2 for number in used}
    if missing := set(used) - set(names):
        raise HarnessError(f"{path} has no name for the {kind} {min(missing)}.")
    numbers = np.array(sorted(names))
    order = np.array(sorted(range(len(numbers)), key=lambda i: names[numbers.item(i)]))
    keys, labels = zip(*(names[number] for number in numbers[order].tolist()), strict=True)
    return list(keys), list(labels), order.argsort()[numbers.searchsorted(ids)]


def _id_map(path: Path) -> dict[int, tuple[str, str]]:
    names = {}
    for line, text in enumerate(read_text(path).split("\n"), start=1):
        if text.strip():
            key, number, *_ = [*map(str.strip, text.split("\t")), ""]
            if not number.isdecimal():
                raise HarnessError(f"{path}, line {line}: expected a name, a tab and its id.")
            names[int(number)] = key, _label(key)
    return names


def _label(key: str) -> str:
    """Undo YAGO's `<Names_like_this>` and `<playsFor>`, and the underscores of other sets."""
    if key.startswith("<") and key.endswith(">"):
        key = re.sub(r"\\u([0-9a-f]{4})", lambda escape: chr(int(escape[1], 16)), key[1:-1])
        if re.fullmatch(r"[a-z]+(?:[A-Z][a-z]+)+", key):
            key = re.sub(r"(?=[A-Z])", " ", key).lower()
    return " ".join(key.replace("_", " ").split())


def _check_order(graph: Graph, splits: dict[str, Ints], files: Mapping[str, Path]) -> None:
    for earlier, later in pairwise(splits):
        if graph.start[splits[earlier][-1]] > graph.start[splits[later][0]]:
            raise HarnessError(
                f"{files[f'{later}.txt']} begins before {earlier}.txt ends. Forecasting needs "
                "splits that follow each other in time."
            )
