"""The reply cache. Only it makes a rerun exact: even greedy output depends on batching."""

import json
import sqlite3
import threading
import time
from typing import Any

from tkg.core.cache import cache_root, digest
from tkg.core.progress import say
from tkg.errors import HarnessError
from tkg.llm.messages import Prompt, Reply

_DAMAGED = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB


class ReplyCache:
    def __init__(self, model_identity: object) -> None:
        self._model, self._lock = digest(model_identity), threading.Lock()
        self._path = cache_root() / "replies.sqlite"
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._database: sqlite3.Connection | None = None

    def key(self, prompt: Prompt) -> str:
        return digest(self._model, prompt)

    def get(self, key: str) -> Reply | None:
        row = self._run("SELECT reply FROM replies WHERE key = ?", key)
        return Reply(*json.loads(row[0])) if row else None

    def add(self, key: str, reply: Reply) -> None:
        self._run("INSERT OR REPLACE INTO replies VALUES (?, ?)", key, json.dumps(reply))

    def _run(self, statement: str, *values: str) -> Any:
        try:
            with self._lock:
                try:
                    return self._connected().execute(statement, values).fetchone()
                except sqlite3.DatabaseError as error:
                    if error.sqlite_errorcode & 0xFF not in _DAMAGED:
                        raise
                    self._set_aside()
                    return self._connected().execute(statement, values).fetchone()
        except sqlite3.Error as error:
            raise HarnessError(f"Cannot use the reply cache {self._path}: {error}.") from error

    def _connected(self) -> sqlite3.Connection:
        if self._database is None:
            self._database = database = sqlite3.connect(
                self._path, timeout=60, isolation_level=None, check_same_thread=False
            )
            # A reply that the system has been handed survives a kill; waiting for the disk as
            # well would take longer than a fast server does.
            database.execute("PRAGMA synchronous = OFF")
            database.execute("PRAGMA journal_mode = PERSIST")
            database.execute(
                "CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT)"
            )
        return self._database

    def _set_aside(self) -> None:
        """Replies may have cost money, so the file is kept for `sqlite3 .recover`."""
        self._connected().close()
        self._database, kept = None, self._path.with_suffix(f".damaged-{time.time_ns()}")
        self._path.replace(kept)
        say(f"The reply cache was damaged, and begins anew. The old one is {kept}.")
