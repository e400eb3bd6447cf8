"""A model on an OpenAI-compatible server."""

import json
import re
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from queue import SimpleQueue
from typing import Any

import httpx

from tkg.core.web import retry_after
from tkg.llm.endpoint import Endpoint, api_key, headers
from tkg.llm.messages import Message, Prompt, Reply, Stream

RETRIES = 3
MAX_WAIT = 120  # seconds; a server that asks for longer is not waited for

_BACK_OFF = 0.5  # seconds before the first retry, where the server names none
_PASSING = {408, 409, 429, *range(500, 600)}
_OVERFLOW = re.compile(
    r"context[ _](length|size|window)|too long|max_tokens must be at least", re.I
)
_BROKEN = (httpx.HTTPError, ValueError, LookupError, TypeError, AttributeError)


class _ServerError(Exception):
    def __init__(self, message: str, response: httpx.Response) -> None:
        super().__init__(f"Status {response.status_code}: {message}")
        self.response = response


class Served:
    def __init__(self, endpoint: Endpoint, url: str, concurrency: int, timeout: float) -> None:
        self._endpoint, self._url, self._concurrency = endpoint, url, concurrency
        self._timeout = httpx.Timeout(timeout, connect=min(timeout, 20))
        self._tls, self._own = httpx.create_ssl_context(), threading.local()
        self._has_tokenizer: bool | None = None

    def count_tokens(self, prompt: Prompt) -> int:
        """By vLLM's `/tokenize`. Elsewhere an estimate, on the high side for names and digits."""
        tools = {key: value for key, value in prompt.options.items() if key == "tools"}
        if self._has_tokenizer is not False:
            request = {"model": self._endpoint.model, "messages": prompt.messages, **tools}
            try:
                response = self._client().post(
                    f"{self._url.removesuffix('/v1')}/tokenize", json=request
                )
                count, self._has_tokenizer = int(response.json()["count"]), True
                return count
            except _BROKEN:
                self._has_tokenizer = bool(self._has_tokenizer)
        texts = [*(m["content"] for m in prompt.messages), *map(json.dumps, tools.values())]
        return 40 + len("".join(texts).encode()) // 2

    def complete(self, prompts: Sequence[Prompt]) -> Iterator[tuple[int, Reply]]:
        waiting, done = enumerate(prompts), SimpleQueue[Any]()
        pool = ThreadPoolExecutor(self._concurrency)

        def send(count: int) -> None:
            for position, prompt in islice(waiting, count):
                pool.submit(self._ask, position, prompt).add_done_callback(done.put)

        try:
            send(self._concurrency)
            for _ in prompts:
                yield done.get().result()
                send(1)  # only now, so that a kill loses no more than the requests in flight
        finally:
            pool.shutdown(wait=False)

    def stream(self, prompt: Prompt) -> Stream:
        return self._attempts(prompt, streaming=True)

    def _ask(self, position: int, prompt: Prompt) -> tuple[int, Reply]:
        try:
            next(self._attempts(prompt, streaming=False))
        except StopIteration as stop:
            return position, stop.value
        raise AssertionError("only a streamed reply comes in pieces")

    def _attempts(self, prompt: Prompt, streaming: bool) -> Stream:
        pieces: list[str] = []
        for attempt in range(RETRIES + 1):
            try:
                with closing(self._post(prompt, streaming)) as response:
                    if streaming and response.is_success:
                        return (yield from _streamed(response, pieces))
                    response.read()
                    body = _checked(response.text, response)
                    choice = body["choices"][0]
                    return _reply(choice["message"], body.get("usage"), choice.get("finish_reason"))
            except (_ServerError, *_BROKEN) as error:
                failure, wait = self._failure(error), _wait_after(error, attempt)
            # Text that has been shown cannot be taken back.
            if pieces or wait is None or wait > MAX_WAIT or attempt == RETRIES:
                break
            time.sleep(wait)
        return failure

    def _post(self, prompt: Prompt, streaming: bool) -> httpx.Response:
        # Only OpenAI itself insists on the newer name of the limit; other servers may ignore it.
        limit = "max_completion_tokens" if "//api.openai.com" in self._url else "max_tokens"
        body = {
            "model": self._endpoint.model,
            "messages": prompt.messages,
            "temperature": 0,  # left out, these two would come from the model's own defaults
            "top_p": 1,
            limit: self._endpoint.max_new_tokens,
            **prompt.options,
            **({"stream": True, "stream_options": {"include_usage": True}} if streaming else {}),
        }
        client = self._client()
        request = client.build_request("POST", f"{self._url}/chat/completions", json=body)
        return client.send(request, stream=True)

    def _client(self) -> httpx.Client:
        """One for each thread: a shared pool is slow to choose a connection."""
        if not hasattr(self._own, "client"):
            options: dict[str, Any] = {"timeout": self._timeout, "verify": self._tls}
            self._own.client = httpx.Client(headers=headers(self._url), **options)
        return self._own.client

    def _failure(self, error: Exception) -> Reply:
        kind = type(error).__name__ if isinstance(error, httpx.HTTPError) else "Malformed reply"
        message = str(error) if isinstance(error, _ServerError) else f"{kind}: {error}"
        if key := api_key(self._url):  # some servers quote it back
            message = message.replace(key, "[key]")
        return Reply(error=message[:500], overflow=bool(_OVERFLOW.search(message)))


def _checked(text: str, response: httpx.Response) -> dict[str, Any]:
    """An error can also come with status 200, in a body or as an event of a stream."""
    if not response.is_success:
        raise _ServerError(text, response)
    body = json.loads(text)
    if body.get("error"):
        raise _ServerError(text, response)
    return body


def _reply(message: Message, usage: dict[str, int] | None, ending: str | None) -> Reply:
    calls = [
        {"id": call["id"], "type": "function", "function": _function(call["function"])}
        for call in message.get("tool_calls") or []
    ]
    text, usage = _text_of(message.get("content")) or message.get("refusal"), usage or {}
    if not (text or calls or ending):
        raise ValueError("the message has no text")
    read, written = usage.get("prompt_tokens"), usage.get("completion_tokens")
    return Reply(text or "", read, written, tool_calls=calls or None, cut_off=ending == "length")


def _text_of(content: str | list[Message] | None) -> str:
    """Some servers give a list of parts, of which only those of type text are the answer."""
    if isinstance(content, list):
        return "".join(
            part["text"] for part in content if part.get("type") in ("text", "output_text")
        )
    return str(content or "")


def _function(given: Message) -> Message:
    return {"name": str(given["name"]), "arguments": str(given.get("arguments") or "{}")}


def _streamed(response: httpx.Response, pieces: list[str]) -> Stream:
    calls: dict[int, Message] = {}
    usage = ending = None
    for line in response.iter_lines():
        data = line.removeprefix("data:").strip()
        if not line.startswith("data:") or data == "[DONE]":
            continue
        event = _checked(data, response)
        usage = event.get("usage") or usage
        for choice in event.get("choices") or []:
            ending = choice.get("finish_reason") or ending
            if text := _text_of(choice["delta"].get("content")):
                pieces.append(text)
                yield text
            for part in choice["delta"].get("tool_calls") or []:
                blank = {"id": part.get("id"), "function": {"name": "", "arguments": ""}}
                function = calls.setdefault(part["index"], blank)["function"]
                for key in function:
                    function[key] += (part.get("function") or {}).get(key) or ""
    if not ending:
        raise ValueError("the stream ended early")
    return _reply({"content": "".join(pieces), "tool_calls": list(calls.values())}, usage, ending)


def _wait_after(error: Exception, attempt: int) -> float | None:
    """Seconds until a retry; None where one would not help."""
    usual = _BACK_OFF * 2**attempt
    if not isinstance(error, _ServerError):
        return usual
    if error.response.status_code not in _PASSING:
        return None
    asked = retry_after(error.response)
    return usual if asked is None else asked
