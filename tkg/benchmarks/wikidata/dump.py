"""A local JSON dump of Wikidata: one entity on each line. Each request is one pass over it."""

import json
import re
from collections.abc import Callable, Container, Iterator, Sequence
from compression import bz2, gzip, lzma, zlib, zstd
from itertools import filterfalse
from pathlib import Path
from typing import Any

from tkg.benchmarks.wikidata.items import ANY_LANGUAGE, Item
from tkg.core.progress import say
from tkg.errors import HarnessError

_OPENERS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": zstd.open,
}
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

    def items(self, ids: Sequence[str], whole: Container[str]) -> Iterator[dict[str, Item | None]]:
        """A dump has no redirects, so a merged entity counts as missing."""
        waiting = set(ids)
        for id_, line in self._lines() if waiting else ():
            if id_ in waiting:
                try:
                    item = Item.of(_entity(line))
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
        first = last = b""
        try:
            with _OPENERS.get(self._path.suffix.lower(), open)(self._path, "rb") as file:
                for line in filterfalse(bytes.isspace, file):
                    first, last = first or line, line
                    if id_ := _own_id(line):
                        yield id_, line
            # What a cut-off file lacks must not pass for deleted.
            if first.strip() != b"[":
                _entity(last)
            elif last.strip() != b"]":
                raise EOFError("it is cut off before its closing ]")
        except (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
            raise HarnessError(f"Cannot read {self._path}: {error}.") from error
        except (ValueError, KeyError, TypeError) as error:
            raise HarnessError(f"{self._path} must have one whole entity on each line.") from error


def _own_id(line: bytes) -> str | None:
    """Without parsing the line, wherever the id comes before the statements, as it usually does."""
    if not (match := _ID.search(line)):
        return None
    return _entity(line)["id"] if b'"claims"' in line[: match.start()] else match[1].decode()


def _entity(line: bytes) -> dict[str, Any]:
    return json.loads(line.rstrip().rstrip(b","))
