"""Wikidata's public API, asked politely: in batches, one at a time, and waiting when told to."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

import httpx

import tkg
from tkg.benchmarks.downloads import is_offline
from tkg.benchmarks.wikidata.items import ANY_LANGUAGE, Item
from tkg.core.progress import say, track
from tkg.core.web import LOOPBACK, retry_after
from tkg.errors import HarnessError

URL = "https://www.wikidata.org/w/api.php"
BATCH = 50  # the API's limit without a bot account

_MAX_LAG = 5  # seconds; the servers then put us off when they are behind
_ATTEMPTS = 8
_MAX_WAIT = 600
_PASSING = {"maxlag", "ratelimited"}


class WikidataApi:
    def __init__(self, url: str, contact: str, languages: Sequence[str]) -> None:
        if is_offline() and httpx.URL(url).host not in LOOPBACK:
            raise HarnessError("HARNESS_OFFLINE forbids asking Wikidata. Use --dump.")
        agent = f"tkg-harness/{tkg.__version__} ({contact}) httpx/{httpx.__version__}"
        self._client = httpx.Client(headers={b"User-Agent": agent.encode()}, timeout=120)
        self._url, self._languages = url, "|".join([*languages, ANY_LANGUAGE])

    def ids_of(self, titles: Sequence[str]) -> dict[str, str]:
        found = {}
        for batch in _batches(titles):
            asked = {"sites": "enwiki", "titles": "|".join(batch), "sitefilter": "enwiki"}
            for entity in self._entities(props="sitelinks", **asked).values():
                if "missing" not in entity:
                    found[entity["sitelinks"]["enwiki"]["title"]] = entity["id"]
        return found

    def items(self, ids: Sequence[str], facts: bool) -> Iterator[dict[str, Item | None]]:
        props = "labels|claims" if facts else "labels"
        for batch in track(_batches(ids), "Asking Wikidata") if ids else ():
            entities = self._entities(ids="|".join(batch), props=props, languages=self._languages)
            found = {
                entity.get("redirects", {}).get("from", key): Item.of(entity)
                for key, entity in entities.items()
                if "missing" not in entity
            }
            yield {asked: found.get(asked) for asked in batch}

    def _entities(self, **parameters: str) -> dict[str, Any]:
        parameters |= {"action": "wbgetentities", "format": "json", "maxlag": str(_MAX_LAG)}
        for attempt in range(_ATTEMPTS):
            wait: float | None = None
            try:
                response = self._client.get(self._url, params=parameters)
                wait = retry_after(response)
                body = response.raise_for_status().json()
                if "error" not in body:
                    return body["entities"]
                problem, may_pass = body["error"]["info"], body["error"]["code"] in _PASSING
            except httpx.HTTPStatusError:
                problem = f"status {response.status_code}"
                may_pass = response.status_code == 429 or response.is_server_error
            except (httpx.HTTPError, ValueError, KeyError) as error:
                problem, may_pass = type(error).__name__, True
            wait = 2**attempt if wait is None else wait
            if not may_pass or wait > _MAX_WAIT or attempt == _ATTEMPTS - 1:
                break
            say(f"Waiting {wait:g} s: {problem}")
            time.sleep(wait)
        raise HarnessError(f"{self._url} failed: {problem}. The same command goes on from here.")


def _batches(values: Sequence[str]) -> list[Sequence[str]]:
    return [values[at : at + BATCH] for at in range(0, len(values), BATCH)]
