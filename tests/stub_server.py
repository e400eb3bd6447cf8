"""An OpenAI-compatible server on loopback, with vLLM's replies. A word counts as a token."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DROP = object()  # an answer that closes the connection instead


class StubServer:
    def __init__(self):
        self.models = ["stub-model"]
        self.context = 2048
        self.has_tokenizer = True  # without it, only /v1/models and /v1/chat/completions exist
        self.key = None
        self.tools = "refused"  # or "dropped" by the template, or "native"
        # The reply's text, its message, DROP, or (status, body) with optional headers.
        self.answer = lambda prompt: "Nobody"
        self.requests = []

    def __enter__(self):
        stub = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                response = stub.respond(self.path, self.headers, json.loads(body or "null"))
                if response is DROP:
                    return
                status, reply, headers = (*response, {"Retry-After": "0"})[:3]
                data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(data)}).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(data)

            do_POST = do_GET

            def log_message(self, *arguments):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

            def handle_error(self, request, address):
                pass  # a client that was killed or timed out

        self._server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    @property
    def prompts(self):
        return [request["messages"][-1]["content"] for request in self.requests]

    def script(self, *answers):
        """Give these answers in turn."""
        waiting = list(answers)
        self.answer = lambda prompt: "OK" if prompt == "Reply with OK." else waiting.pop(0)

    def respond(self, path, headers, request):
        if self.key and headers.get("Authorization") != f"Bearer {self.key}":
            return 401, {"error": "Unauthorized"}
        if path == "/v1/models":
            about = {"max_model_len": self.context} if self.has_tokenizer else {}
            return 200, {"object": "list", "data": [{"id": name} | about for name in self.models]}
        if path == "/tokenize" and self.has_tokenizer:
            return 200, {"count": self._tokens(request)}
        if path != "/v1/chat/completions":
            return 404, {"detail": "Not Found"}
        self.requests.append(request)
        if problem := self._problem(request):
            return 400, {"error": {"message": problem, "type": "BadRequestError", "code": 400}}
        answer = self.answer(request["messages"][-1]["content"])
        if not isinstance(answer, str | dict):
            return answer
        message = {"content": answer} if isinstance(answer, str) else answer
        usage = {"prompt_tokens": self._tokens(request), "completion_tokens": 1}
        if request.get("stream"):
            return 200, stream_of(message, usage)
        choice = {"index": 0, "message": {"role": "assistant"} | message, "finish_reason": "stop"}
        return 200, {"object": "chat.completion", "choices": [choice], "usage": usage}

    def _tokens(self, request):
        tools = len(request.get("tools", [])) if self.tools == "native" else 0
        return tools + sum(len(message["content"].split()) for message in request["messages"])

    def _problem(self, request):
        roles = [message["role"] for message in request["messages"]]
        turns = roles[roles[0] == "system" :]
        if self._tokens(request) > self.context:
            return f"This model's maximum context length is {self.context} tokens."
        if self.tools == "refused" and "tools" in request:
            return '"auto" tool choice requires --enable-auto-tool-choice'
        if self.tools != "native" and turns != ["user", "assistant"] * (len(turns) // 2) + ["user"]:
            return "Conversation roles must alternate user/assistant/user/assistant/..."
        return None


def tool_call(name, /, **arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"content": None, "tool_calls": [{"id": "1", "type": "function", "function": function}]}


def stream_of(message, usage):
    deltas = [{"content": letter} for letter in message["content"] or ""]
    for index, call in enumerate(message.get("tool_calls", [])):
        name, arguments = call["function"].values()
        deltas.append({"tool_calls": [{"index": index, "id": "1", "function": {"name": name}}]})
        deltas += [
            {"tool_calls": [{"index": index, "function": {"arguments": c}}]} for c in arguments
        ]
    events = [{"choices": [{"delta": delta}]} for delta in deltas]
    events += [
        {"choices": [{"delta": {}, "finish_reason": "stop"}]},
        {"choices": [], "usage": usage},
    ]
    return "".join(f"data: {data}\n\n" for data in [*map(json.dumps, events), "[DONE]"]).encode()
