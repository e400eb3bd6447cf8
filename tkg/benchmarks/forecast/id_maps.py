"""The files that say what the ids of a forecasting set stand for."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from tkg.benchmarks.wikidata12k import read_labels
from tkg.errors import HarnessError
from tkg.graph.graph import Ints
from tkg.graph.read.files import format_of, read_text

# The best first.
MAPS = {
    "entity": ("entity_labels.tsv", "entity2id.txt", "entity2id.json"),
    "relation": ("relation_labels.tsv", "relation2id.txt", "relation2id.json"),
    "time": ("ts2id.json", "ts2id.txt", "time2id.json", "time2id.txt", "timestamp2id.txt"),
}


def map_file(files: Mapping[str, Path], kind: str) -> Path | None:
    return next((files[name] for name in MAPS[kind] if name in files), None)


def renumbered(
    files: Mapping[str, Path], kind: str, ids: Ints
) -> tuple[list[str], list[str], Ints]:
    """Keys, labels, and the ids renumbered in the keys' order.

    Published ids count up as entities first appear, and so would tell which comes next.
    """
    used, path = np.unique(ids).tolist(), map_file(files, kind)
    if path is None:
        names = {number: (f"{kind} {number}",) * 2 for number in used}
    elif format_of(path) == ".tsv":
        names = {int(number): pair for number, pair in read_labels(path).items()}
    else:
        names = {number: (key, label_of(key)) for number, key in read_id_map(path).items()}
    if missing := set(used) - set(names):
        raise HarnessError(f"{path} has no name for the {kind} {min(missing)}.")
    numbers = np.array(sorted(names))
    order = np.array(sorted(range(len(numbers)), key=lambda i: names[numbers.item(i)]))
    keys, labels = zip(*(names[number] for number in numbers[order].tolist()), strict=True)
    return list(keys), list(labels), order.argsort()[numbers.searchsorted(ids)]


def read_id_map(path: Path) -> dict[int, str]:
    if format_of(path) == ".json":
        try:
            return {int(number): key for key, number in json.loads(read_text(path)).items()}
        except (ValueError, TypeError, AttributeError) as error:
            raise HarnessError(f'{path}: expected an object such as {{"name": 0}}.') from error
    rows = [
        (line, [*map(str.strip, text.split("\t")), ""])
        for line, text in enumerate(read_text(path).split("\n"), start=1)
        if text.strip()
    ]
    if rows and rows[0][1][0].isdecimal() and not rows[0][1][1]:  # OpenKE begins with a count
        del rows[0]
    seconds = [cells[1].isdecimal() for _, cells in rows]
    is_id_first = not all(seconds) and all(c[0].isdecimal() and c[1] for _, c in rows)
    names: dict[int, str] = {}
    for line, cells in rows:
        key, number = cells[1::-1] if is_id_first else cells[:2]
        if not number.isdecimal():
            raise HarnessError(f"{path}, line {line}: expected a name, a tab and its id.")
        if names.setdefault(int(number), key) != key:
            raise HarnessError(f"{path}, line {line}: the id {number} has a second name.")
    return names


def label_of(key: str) -> str:
    """Undo YAGO's `<Names_like_this>` and `<playsFor>`, and the underscores of other sets."""
    if key.startswith("<") and key.endswith(">"):
        key = re.sub(r"\\u([0-9a-f]{4})", lambda escape: chr(int(escape[1], 16)), key[1:-1])
        if re.fullmatch(r"[a-z]+(?:[A-Z][a-z]+)+", key):
            key = re.sub(r"(?=[A-Z])", " ", key).lower()
    return " ".join(key.replace("_", " ").split())
