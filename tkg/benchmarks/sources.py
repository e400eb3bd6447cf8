"""What `--data` can name: a registered graph, a folder, or a table of facts."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from tkg.benchmarks import wikidata12k
from tkg.benchmarks.downloads import DATA, obtain, pinned_files
from tkg.core.cache import digest
from tkg.errors import HarnessError, unknown
from tkg.graph.dates import DateOrder
from tkg.graph.graph import Graph
from tkg.graph.read_facts import read_facts

REGISTERED = {
    "wikidata12k": "40,621 dated Wikidata facts (Dasgupta et al. 2018); downloaded on first use",
    "sample": "1,411 well-known dated facts; model-written and unverified; included",
}


@dataclass(frozen=True)
class Source:
    name: str
    key: str  # changes whenever the files, or the way to read them, change
    read: Callable[[], tuple[Graph, int]]  # the graph, and how many rows were set aside
    questions: Path | None = None
    notes: tuple[str, ...] = ()


def find_source(data: str, date_order: DateOrder | None = None) -> Source:
    if data == "wikidata12k":
        return _wikidata12k(data, {Path(f.name).name: obtain(f) for f in pinned_files(data)})
    if data == "sample":
        note = "The `sample` graph is model-written and unverified: use it to try things out."
        return _table(data, DATA / "sample_facts.csv", None, None, note)
    path = Path(data).expanduser()
    if not path.exists():
        raise HarnessError(
            f"There is no file or folder {data!r}. {unknown('data set', data, REGISTERED)}"
        )
    # A user's files never go by a registered name, whatever they are called.
    name = path.resolve().name if path.is_dir() else path.stem
    name = f"own-{name}" if name in REGISTERED else name
    if path.is_file():
        return _table(name, path, None, date_order)
    if all((path / file).is_file() for file in wikidata12k.FILES):
        return _wikidata12k(name, {file: path / file for file in wikidata12k.FILES})
    facts = _only_file(path, "facts", (".csv", ".tsv", ".txt"))
    if facts is None:
        raise HarnessError(f"{path} has no facts.csv, and is not in a published layout.")
    return _table(name, facts, _only_file(path, "questions", (".jsonl", ".ndjson")), date_order)


def _wikidata12k(name: str, files: dict[str, Path]) -> Source:
    key = digest(_contents(files[file] for file in wikidata12k.FILES))
    return Source(name, key, lambda: wikidata12k.read_wikidata12k(files))


def _table(
    name: str, facts: Path, questions: Path | None, date_order: DateOrder | None, *notes: str
) -> Source:
    key = digest(_contents(filter(None, (facts, questions))), date_order)
    return Source(name, key, lambda: (read_facts(facts, date_order), 0), questions, notes)


def _only_file(folder: Path, stem: str, suffixes: tuple[str, ...]) -> Path | None:
    names = {stem + suffix for suffix in suffixes}
    found = sorted(path for path in folder.iterdir() if path.name.lower() in names)
    if len(found) > 1:
        raise HarnessError(f"{folder} has both {found[0].name} and {found[1].name}. Keep one.")
    return found[0] if found else None


def _contents(paths: Iterable[Path]) -> list[str]:
    hashes = []
    for path in paths:
        with path.open("rb") as file:
            hashes.append(hashlib.file_digest(file, "sha256").hexdigest())
    return hashes
