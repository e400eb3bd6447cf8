"""The reply cache. Only it makes a rerun exact: even greedy output depends on batching."""

import json
import sqlite3
import threading
from typing import Any

from tkg.core.cache import cache_root, digest
from tkg.errors import HarnessError
from tkg.llm.messages import Prompt, Reply


class ReplyCache:
    def __init__(self, model_identity: object) -> None:
        self._model, self._lock = digest(model_identity), threading.Lock()
        self._path = cache_root() / "replies.sqlite"
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._database = sqlite3.connect(
            self._path, timeout=60, isolation_level=None, check_same_thread=False
        )
        # A reply that the system has been handed survives a kill; waiting for the disk as well
        # would take longer than a fast server does.
        self._run("PRAGMA synchronous = OFF")
        self._run("PRAGMA journal_mode = PERSIST")
        self._run("CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT)")

    def key(self, prompt: Prompt) -> str:
        # A lone question goes by its text, so that the replies of earlier versions are found.
        is_plain = len(prompt.messages) == 1 and not prompt.options
        return digest(self._model, prompt.messages[0]["content"] if is_plain else prompt)

    def get(self, key: str) -> Reply | None:
        row = self._run("SELECT reply FROM replies WHERE key = ?", key)
        return Reply(*json.loads(row[0])) if row else None

    def add(self, key: str, reply: Reply) -> None:
        self._run("INSERT OR REPLACE INTO replies VALUES (?, ?)", key, json.dumps(reply))

    def _run(self, statement: str, *values: str) -> Any:
        try:
            with self._lock:
                return self._database.execute(statement, values).fetchone()
        except sqlite3.Error as error:
            raise HarnessError(f"Cannot use the reply cache {self._path}: {error}.") from error
