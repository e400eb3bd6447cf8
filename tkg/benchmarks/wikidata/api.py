"""Entities from Wikidata's public API, in batches. Only what it calls missing is missing."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from itertools import batched
from typing import Any

from tkg.benchmarks.wikidata.client import RESUME, Client
from tkg.benchmarks.wikidata.items import ANY_LANGUAGE, Item
from tkg.core.progress import track
from tkg.errors import HarnessError

URL = "https://www.wikidata.org/w/api.php"
BATCH = 50  # the API's limit without a bot account

_LONE_TRIES = 3


class WikidataApi:
    def __init__(self, url: str, contact: str, languages: Sequence[str]) -> None:
        self._client, self._languages = Client(url, contact), languages

    def ids_of(self, titles: Sequence[str]) -> dict[str, str]:
        possible = [title for title in titles if "|" not in title]  # the API's separator
        return {
            title: id_
            for batch in batched(possible, BATCH, strict=False)
            for answers in self._until_answered(self._ids, batch)
            for title, id_ in answers.items()
            if id_
        }

    def items(self, ids: Sequence[str], whole: Container[str]) -> Iterator[dict[str, Item | None]]:
        requests = [
            (partial(self._items, props), batch)
            for props, is_whole in (("labels|claims", True), ("labels", False))
            for batch in batched((i for i in ids if (i in whole) == is_whole), BATCH, strict=False)
        ]
        for ask, batch in track(requests, "Asking Wikidata") if requests else ():
            yield from self._until_answered(ask, batch)

    def _until_answered[Answer](
        self, ask: Callable[[Sequence[str]], dict[str, Answer]], keys: Sequence[str]
    ) -> Iterator[dict[str, Answer]]:
        """A reply that would be too large leaves entities out, and still reports success."""
        for _ in range(_LONE_TRIES if len(keys) == 1 else 1):
            if answers := ask(keys):
                yield answers
                if rest := [key for key in keys if key not in answers]:
                    yield from self._until_answered(ask, rest)
                return
        if len(keys) == 1:
            raise HarnessError(
                f"{self._client.url} neither sends {keys[0]} nor calls it missing. {RESUME} "
                "If the entity is too large for a reply, use --dump."
            )
        for half in (keys[: len(keys) // 2], keys[len(keys) // 2 :]):
            yield from self._until_answered(ask, half)

    def _ids(self, titles: Sequence[str]) -> dict[str, str | None]:
        entities, warnings = self._entities(
            props="sitelinks", sites="enwiki", titles="|".join(titles), sitefilter="enwiki"
        )
        # A title may come back in another spelling, so in a whole reply the rest are missing.
        is_whole = entities and "truncated" not in warnings
        found: dict[str, str | None] = dict.fromkeys(titles if is_whole else ())
        for entity in entities.values():
            if "missing" not in entity:
                found[entity["sitelinks"]["enwiki"]["title"]] = entity["id"]
        return {title: found[title] for title in titles if title in found}

    def _items(self, props: str, ids: Sequence[str]) -> dict[str, Item | None]:
        languages = "|".join([*self._languages, ANY_LANGUAGE])
        entities, warnings = self._entities(ids="|".join(ids), props=props, languages=languages)
        # An unknown language is only warned of, and its table would be English.
        if listed := re.search(
            r"Unrecognized values? for parameter .languages.: ([\w, -]+)", warnings
        ):
            for code in set(re.findall(r"[\w-]+", listed[1])) & set(self._languages):
                raise HarnessError(f"{self._client.url} does not know the language {code!r}.")
        found = {
            entity.get("redirects", {}).get("from", key): entity for key, entity in entities.items()
        }
        return {i: None if "missing" in found[i] else Item.of(found[i]) for i in ids if i in found}

    def _entities(self, **parameters: str) -> tuple[dict[str, Any], str]:
        """With the text of any warnings."""
        body = self._client.get(action="wbgetentities", **parameters)
        return body.get("entities") or {}, str(body.get("warnings", ""))
