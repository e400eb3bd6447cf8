"""Keeps every entity that has been fetched, so that a build resumes where it stopped."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from tkg.benchmarks.wikidata.items import Item, ItemSource
from tkg.errors import HarnessError


class ItemStore:
    def __init__(self, path: Path, source: ItemSource, identity: object) -> None:
        """`identity` is what stored entities depend on: where they came from, and the languages."""
        self._source, self._database = source, sqlite3.connect(path)
        self._database.execute("CREATE TABLE IF NOT EXISTS kept (key TEXT PRIMARY KEY, value TEXT)")
        if self._known("about", ["source"]).get("source", identity) != identity:
            raise HarnessError(f"{path.parent} was built from another source or other languages.")
        self._keep("about", {"source": identity})

    def close(self) -> None:
        self._database.close()

    def ids_of(self, titles: Sequence[str]) -> dict[str, str | None]:
        known = self._known("title", titles)
        if new := [title for title in titles if title not in known]:
            self._keep("title", dict.fromkeys(new) | self._source.ids_of(new))
        return self._known("title", titles)

    def items(self, ids: Sequence[str], facts: bool) -> dict[str, Item]:
        kind = "facts" if facts else "labels"
        known = self._known(kind, ids)
        for batch in self._source.items([id_ for id_ in ids if id_ not in known], facts):
            self._keep(kind, batch)
            known |= batch
        return {id_: Item(*known[id_]) for id_ in ids if known[id_]}

    def _known(self, kind: str, keys: Iterable[str]) -> dict[str, Any]:
        query = "SELECT value FROM kept WHERE key = ?"
        rows = ((key, self._database.execute(query, [f"{kind}:{key}"]).fetchone()) for key in keys)
        return {key: json.loads(row[0]) for key, row in rows if row}

    def _keep(self, kind: str, values: dict[str, Any]) -> None:
        rows = [(f"{kind}:{key}", json.dumps(value)) for key, value in values.items()]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO kept VALUES (?, ?)", rows)
