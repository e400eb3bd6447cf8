"""Asks a MediaWiki API politely: one request at a time, and waiting when told to."""

import time
from typing import Any

import httpx

import tkg
from tkg.benchmarks.downloads import is_offline
from tkg.core.progress import say
from tkg.core.web import LOOPBACK, retry_after
from tkg.errors import HarnessError

RESUME = "The same command goes on from here."

_MAX_LAG = 5  # seconds; the servers then put us off when they are behind
_PATIENCE = 3600  # seconds of waiting for one request
_RETRIES = 7  # after failures; being put off is none
_BUSY = {"maxlag", "ratelimited", "readonly"}


class _PassingError(Exception):
    def __init__(self, problem: str, wait: float | None = None, *, is_busy: bool = False) -> None:
        super().__init__(problem)
        self.wait, self.is_busy = wait, is_busy


class Client:
    def __init__(self, url: str, contact: str) -> None:
        if not url.startswith(("http://", "https://")):
            raise HarnessError(f"--api takes an address that starts with https://, not {url!r}.")
        is_local = httpx.URL(url).host in LOOPBACK
        if is_offline() and not is_local:
            raise HarnessError("HARNESS_OFFLINE forbids asking Wikidata. Use --dump.")
        agent = f"tkg-harness/{tkg.__version__} ({contact}) httpx/{httpx.__version__}"
        self.url = url
        self._http = httpx.Client(
            headers={b"User-Agent": agent.encode()}, timeout=120, trust_env=not is_local
        )

    def get(self, **parameters: str) -> dict[str, Any]:
        parameters |= {"format": "json", "maxlag": str(_MAX_LAG)}
        failures, waited, next_notice = 0, 0.0, 0.0
        while True:
            try:
                return self._attempt(parameters)
            except _PassingError as error:
                if error.is_busy:
                    wait = max(1, error.wait or min(max(_MAX_LAG, waited), 60))
                else:
                    wait = 2**failures if error.wait is None else error.wait
                    failures += 1
                if failures > _RETRIES:
                    raise self._failure(error) from error
                if waited + wait > _PATIENCE:
                    problem = f"{error} (after {waited:,.0f} s, it needs {wait:,.0f} s more)"
                    raise self._failure(problem) from error
                if not error.is_busy or waited + wait > next_notice:
                    say(f"Waiting {wait:.0f} s, after {waited:,.0f} s so far: {error}")
                    next_notice = waited + 30
                time.sleep(wait)
                waited += wait

    def _attempt(self, parameters: dict[str, str]) -> dict[str, Any]:
        try:
            response = self._http.get(self.url, params=parameters)
            wait, status = retry_after(response), response.status_code
            if status == 429 or response.is_server_error:
                is_busy = status == 429 or (status == 503 and bool(wait))
                raise _PassingError(f"status {status}", wait, is_busy=is_busy)
            if not response.is_success:
                raise self._failure(f"status {status}")
            body = dict(response.json())
            if "error" not in body:
                return body
            code, problem = body["error"]["code"], body["error"]["info"].rstrip(".")
        except (httpx.HTTPError, ValueError, KeyError, TypeError) as error:
            raise _PassingError(type(error).__name__) from error
        if code in _BUSY or code.startswith("internal_api_error"):
            raise _PassingError(problem, wait, is_busy=code in _BUSY)
        raise self._failure(problem)

    def _failure(self, problem: object) -> HarnessError:
        return HarnessError(f"{self.url} failed: {problem}. {RESUME}")
