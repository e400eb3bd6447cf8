"""The reply cache. Only it makes a rerun exact: even greedy output depends on batching."""

from __future__ import annotations

import json
import sqlite3
from contextlib import closing
from typing import NamedTuple

from tkg.core.cache import cache_root, digest


class Reply(NamedTuple):
    text: str = ""
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    error: str | None = None
    overflow: bool = False  # the error is that the prompt was too long


class ReplyCache:
    def __init__(self, model_identity: object) -> None:
        self._model = digest(model_identity)
        self._path = cache_root() / "replies.sqlite"
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._connect() as database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT)"
            )

    def known(self, prompts: list[str]) -> dict[str, Reply]:
        query = "SELECT reply FROM replies WHERE key = ?"
        with self._connect() as database:
            rows = {
                p: database.execute(query, [digest(self._model, p)]).fetchone() for p in prompts
            }
        return {prompt: Reply(*json.loads(row[0])) for prompt, row in rows.items() if row}

    def add(self, prompt: str, reply: Reply) -> None:
        row = digest(self._model, prompt), json.dumps(reply)
        with self._connect() as database:
            database.execute("INSERT OR REPLACE INTO replies VALUES (?, ?)", row)

    def _connect(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self._path, timeout=60, isolation_level=None))
