"""Keeps every entity that has been fetched, so that a build resumes where it stopped."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from tkg.benchmarks.wikidata.items import Item, ItemSource, Statement
from tkg.core.progress import say
from tkg.errors import HarnessError

_FORMAT = 1  # raise it whenever `Item.of` reads an entity differently


class ItemStore:
    def __init__(self, path: Path, source: ItemSource, identity: object) -> None:
        """`identity` is what stored entities depend on: where they came from, and the languages."""
        self._source, self._database = source, sqlite3.connect(path)
        try:
            self._prepare(identity)
        except (sqlite3.DatabaseError, HarnessError) as error:
            self.close()
            raise HarnessError(f"Cannot resume from {path}: {error}. Use another --out.") from error

    def close(self) -> None:
        self._database.close()

    def ids_of(self, titles: Sequence[str]) -> dict[str, str | None]:
        known = self._known("title", titles)
        if new := [title for title in titles if title not in known]:
            self._keep("title", dict.fromkeys(new) | self._source.ids_of(new))
        return self._known("title", titles)

    def items(self, whole: Sequence[str], named: Sequence[str] = ()) -> dict[str, Item]:
        """Those that exist. Of the entities in `named`, only the labels."""
        ids, is_whole = [*whole, *named], set(whole)
        known = self._known("labels", named) | self._known("facts", ids)
        for batch in self._source.items([id_ for id_ in ids if id_ not in known], is_whole):
            self._keep("facts", {i: item for i, item in batch.items() if i in is_whole})
            self._keep("labels", {i: it and it[:2] for i, it in batch.items() if i not in is_whole})
            known |= batch
        return {
            i: _whole(*known[i]) if i in is_whole else Item(*known[i][:2]) for i in ids if known[i]
        }

    def _prepare(self, identity: object) -> None:
        execute = self._database.execute
        execute("CREATE TABLE IF NOT EXISTS kept (key TEXT PRIMARY KEY, value TEXT)")
        if self._known("about", ["source"]).get("source", identity) != identity:
            if execute("SELECT 1 FROM kept WHERE key GLOB 'facts:*'").fetchone():
                raise HarnessError("it was built from another source or other languages")
            execute("DELETE FROM kept")  # a first try with a mistyped address or language
        if self._known("about", ["format"]).get("format") != _FORMAT:
            # Only readings are kept, not the JSON behind them. And what 0.2.0 calls missing may
            # only have been cut from a reply.
            stale = execute("DELETE FROM kept WHERE key GLOB 'facts:*' OR value = 'null'").rowcount
            if stale:
                say(f"{stale:,} entries that another version stored will be read again.")
        self._keep("about", {"source": identity, "format": _FORMAT})

    def _known(self, kind: str, keys: Iterable[str]) -> dict[str, Any]:
        query = "SELECT value FROM kept WHERE key = ?"
        rows = ((key, self._database.execute(query, [f"{kind}:{key}"]).fetchone()) for key in keys)
        return {key: json.loads(row[0]) for key, row in rows if row}

    def _keep(self, kind: str, values: dict[str, Any]) -> None:
        rows = [(f"{kind}:{key}", json.dumps(value)) for key, value in values.items()]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO kept VALUES (?, ?)", rows)


def _whole(id_: str, labels: dict[str, str], statements: list[Any], *rest: Any) -> Item:
    return Item(id_, labels, list(map(Statement._make, statements)), *rest)
