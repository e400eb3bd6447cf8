"""An OpenAI-compatible server on loopback, with vLLM's replies. A word counts as a token."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class StubServer:
    def __init__(self):
        self.models = ["stub-model"]
        self.context = 2048
        self.has_tokenizer = True  # without it, only /v1/models and /v1/chat/completions exist
        self.key = None
        self.answer = lambda prompt: "Nobody"  # the reply's text, or (status, body)
        self.requests = []

    def __enter__(self):
        stub = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, reply = stub.respond(self.path, self.headers, json.loads(body or "null"))
                data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(data)))
                self.send_header("Retry-After-Ms", "1")
                self.end_headers()
                self.wfile.write(data)

            do_POST = do_GET

            def log_message(self, *arguments):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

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

    def respond(self, path, headers, request):
        if self.key and headers.get("Authorization") != f"Bearer {self.key}":
            return 401, {"error": "Unauthorized"}
        if path == "/v1/models":
            about = {"max_model_len": self.context} if self.has_tokenizer else {}
            return 200, {"object": "list", "data": [{"id": name} | about for name in self.models]}
        if path == "/tokenize" and self.has_tokenizer:
            return 200, {"count": len(request["messages"][-1]["content"].split())}
        if path != "/v1/chat/completions":
            return 404, {"detail": "Not Found"}
        self.requests.append(request)
        prompt = request["messages"][-1]["content"]
        tokens = len(prompt.split())
        if tokens > self.context:
            message = f"This model's maximum context length is {self.context} tokens."
            return 400, {"error": {"message": message, "type": "BadRequestError", "code": 400}}
        answer = self.answer(prompt)
        if not isinstance(answer, str):
            return answer
        message = {"role": "assistant", "content": answer}
        return 200, {
            "id": "chatcmpl-0",
            "object": "chat.completion",
            "model": request["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": tokens, "completion_tokens": 1, "total_tokens": tokens + 1},
        }
