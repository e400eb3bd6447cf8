"""Finds the tables in a folder: those of facts, and those of questions."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from tkg.errors import HarnessError
from tkg.graph.read.cells import SUFFIXES
from tkg.graph.read.files import format_of, unpacked_name
from tkg.graph.read.questions import SPLITS

_SPLIT = re.compile(rf"(?<![a-z])(?:{'|'.join(SPLITS)})(?![a-z])")
# What tells the parts of one table apart: a shard's number and hash, a year, or a date.
_PART = re.compile(r"(?<=\d{5})-[0-9a-f]{16}|\d{4,}(?:-\d\d)*|(?<=part[-_])\d+")
_NO_TABLE = re.compile(r"readme|licen[cs]e|state\.json|dataset_(?:infos?|dict)\.json|cache-|~\$")
DEPTH = 3  # of the folders that are searched


def visible(folder: Path) -> list[Path]:
    return sorted(p for p in folder.iterdir() if not p.name.startswith((".", "__MACOSX")))


def only_file(folder: Path, stem: str) -> Path | None:
    found = [
        path
        for path in visible(folder)
        if path.name.lower().startswith(f"{stem}.")
        and _is_table(path)
        and (path.stem.lower() == stem or unpacked_name(path).stem.lower() == stem)
    ]
    if len(found) > 1:
        raise HarnessError(f"{folder} has both {found[0].name} and {found[1].name}. Keep one.")
    return found[0] if found else None


def split_of(path: Path, folder: Path) -> str | None:
    """As its name says, or its folder's."""
    words = _SPLIT.findall(path.relative_to(folder).as_posix().lower())
    return SPLITS[words[-1]] if words else None


def tables_in(folder: Path, depth: int = DEPTH) -> list[list[Path]]:
    """Each table's files. Those whose names differ only in a split or a part are one table."""
    tables = defaultdict(list)
    for path in _files(folder, depth):
        inside = path.parent.relative_to(folder).as_posix().lower()
        name = _PART.sub("", unpacked_name(path).name.lower())
        tables[_SPLIT.sub("", inside), _SPLIT.sub("", name)].append(path)
    return list(tables.values())


def only_table(
    folder: Path, tables: Sequence[list[Path]], kind: str, open_table: Callable[[Path], object]
) -> list[Path]:
    """The one that opens as a table of this kind, if any does."""
    found = [table for table in tables if not fault_of(table[0], open_table)]
    if len(found) > 1:
        first, second = (table[0].relative_to(folder) for table in found[:2])
        raise HarnessError(
            f"{folder} has several tables of {kind}, such as {first} and {second}. Give --data "
            f"the file or folder that you mean, or call that file {kind}{format_of(found[0][0])}."
        )
    return found[0] if found else []


def fault_of(path: Path, open_table: Callable[[Path], object]) -> HarnessError | None:
    try:
        open_table(path)
    except HarnessError as error:
        return error
    return None


def _files(folder: Path, depth: int) -> list[Path]:
    found = []
    for path in visible(folder):
        if path.is_dir():
            found += _files(path, depth - 1) if depth > 1 else []
        elif _is_table(path) and not _NO_TABLE.match(path.name.lower()):
            found.append(path)
    return found


def _is_table(path: Path) -> bool:
    return path.is_file() and format_of(path) in SUFFIXES
