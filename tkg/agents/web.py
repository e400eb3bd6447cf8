"""The chat as a web page on loopback."""

import json
import secrets
import socket
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from tkg.agents.events import Conversation, Event, turn
from tkg.errors import HarnessError

HOST = "127.0.0.1"
MAX_CONVERSATIONS = 200  # the longest idle one is forgotten

_PAGE = Path(__file__).parent / "page"
_FILES = {
    "/": "index.html",
    "/chat.js": "chat.js",
    "/timeline.js": "timeline.js",
    "/chat.css": "chat.css",
}
_POLICY = {"Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'"}
_MAX_BODY = 64_000  # bytes


class ChatSite:
    def __init__(self, title: str, begin: Callable[[], Conversation]) -> None:
        self._title, self._begin = title, begin
        self._conversations: dict[str, Conversation] = {}
        self._worker = ThreadPoolExecutor(1)  # the models serve one turn at a time
        routes = [Route(path, self._file) for path in _FILES]
        routes += [Route("/about", self._about), Route("/turn", self._turn, methods=["POST"])]
        # Another site's page must not reach this one under a name of its own.
        hosts = Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])
        self.app = Starlette(routes=routes, middleware=[hosts])

    async def _file(self, request: Request) -> Response:
        return FileResponse(_PAGE / _FILES[request.url.path], headers=_POLICY)

    async def _about(self, request: Request) -> Response:
        return PlainTextResponse(self._title)

    async def _turn(self, request: Request) -> Response:
        # Browsers let other sites send forms and plain text here, but not JSON.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return PlainTextResponse("Send JSON.", 415)
        if int(request.headers.get("content-length", _MAX_BODY + 1)) > _MAX_BODY:
            return PlainTextResponse("The message is too long.", 413)
        try:
            body = await request.json()
            message, token = "" + body["message"], str(body.get("conversation") or "")
        except ValueError, LookupError, TypeError, RecursionError:
            return PlainTextResponse('Send {"message": "...", "conversation": "..."}.', 400)
        if token not in self._conversations:
            token = secrets.token_urlsafe()
        conversation = self._conversations.pop(token, None) or self._begin()
        self._conversations[token] = conversation
        if len(self._conversations) > MAX_CONVERSATIONS:
            del self._conversations[next(iter(self._conversations))]
        lines = (json.dumps(event) + "\n" for event in self._events(conversation, message))
        return StreamingResponse(
            lines, headers={"Conversation": token}, media_type="application/x-ndjson"
        )

    def _events(self, conversation: Conversation, message: str) -> Iterator[Event]:
        """A turn runs to its end even if its visitor leaves, so it never blocks the next."""
        events = SimpleQueue[Event | None]()
        work = self._worker.submit(lambda: list(map(events.put, turn(conversation, message))))
        work.add_done_callback(lambda _: events.put(None))
        yield from iter(events.get, None)
        work.result()


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise HarnessError(f"Port {port} is in use. Choose another with --port.") from error


def server_for(site: ChatSite) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(site.app, log_level="warning", timeout_graceful_shutdown=2)
    )
