"""A local JSON dump of Wikidata: one entity on each line. Each request is one pass over it."""

import bz2
import gzip
import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tkg.benchmarks.wikidata.items import ANY_LANGUAGE, Item
from tkg.core.progress import say
from tkg.errors import HarnessError

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open}
_ID = re.compile(rb'"id": ?"([QP]\d+)"')
_TITLE = re.compile(rb'"enwiki": ?\{[^{}]*?"title": ?("(?:[^"\\]|\\.)*")')


class WikidataDump:
    def __init__(self, path: Path, languages: Sequence[str]) -> None:
        self._path, self._languages = path, {*languages, ANY_LANGUAGE}

    def ids_of(self, titles: Sequence[str]) -> dict[str, str]:
        wanted, found = set(titles), dict[str, str]()
        for id_, line in self._lines():
            if (match := _TITLE.search(line)) and (title := json.loads(match[1])) in wanted:
                found[title] = id_
            if len(found) == len(wanted):
                break
        return found

    def items(self, ids: Sequence[str], facts: bool) -> Iterator[dict[str, Item | None]]:
        """A dump has no redirects, so a merged entity counts as missing."""
        waiting = set(ids)
        for id_, line in self._lines() if waiting else ():
            if id_ in waiting:
                try:
                    item = Item.of(json.loads(line.rstrip().rstrip(b",")))
                except (ValueError, KeyError) as error:
                    raise HarnessError(f"{self._path}: the line of {id_} is damaged.") from error
                labels = {
                    code: text for code, text in item.labels.items() if code in self._languages
                }
                yield {id_: item._replace(labels=labels)}
                waiting.remove(id_)
            if not waiting:
                return
        yield dict.fromkeys(waiting)

    def _lines(self) -> Iterator[tuple[str, bytes]]:
        say(f"Reading {self._path}")
        try:
            with _OPENERS.get(self._path.suffix, open)(self._path, "rb") as file:
                # An entity's own id comes before its statements.
                yield from ((m[1].decode(), line) for line in file if (m := _ID.search(line)))
        except (OSError, EOFError) as error:
            raise HarnessError(f"Cannot read {self._path}: {error}.") from error
