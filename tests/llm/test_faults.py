"""What a server may do to a client."""

import json
import os
import subprocess
import sys
import threading
import time
from email.utils import formatdate

import pytest

from tests.stub_server import DROP, tool_call
from tests.support import harness, rows_of, write_data
from tkg.errors import HarnessError
from tkg.llm import served
from tkg.llm.client import Llm
from tkg.llm.endpoint import resolve
from tkg.llm.langchain import HarnessChat
from tkg.llm.messages import Reply
from tkg.llm.replies import ReplyCache

pytestmark = pytest.mark.usefixtures("empty_cache")

FAULTS = {
    "429": (429, {"error": "slow down"}),
    "500": (500, b"Internal Server Error"),
    "dropped": DROP,
    "malformed": (200, b'{"choices": [{"mess'),
    "no choices": (200, {"choices": []}),
    "no text": (200, {"choices": [{"message": {"content": None}}]}),
}


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(served.time, "sleep", waited.append)
    return waited


def ask(server, **options):
    return Llm(resolve(server.url, None), **options).complete(["Hi"])[0]


def streamed(server):
    stream, pieces = Llm(resolve(server.url, None)).stream("Hi"), []
    try:
        while True:
            pieces.append(next(stream))
    except StopIteration as stop:
        return pieces, stop.value


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_is_retried_and_a_lasting_one_is_an_error(server, waits, fault):
    server.script(*[FAULTS[fault]] * 7, "fine")
    assert ask(server).error
    assert len(server.requests) == 1 + served.RETRIES
    assert ask(server).text == "fine"


def test_retry_after_is_honoured_within_a_bound(server, waits):
    asked = ["7", formatdate(time.time() + 60, usegmt=True), "soon"]
    server.script(*((429, {}, {"Retry-After": value}) for value in asked), "fine")
    assert ask(server).text == "fine"
    assert waits == [7, pytest.approx(60, abs=20), 2]
    server.models, server.answer = ["other"], lambda prompt: (429, {}, {"Retry-After": "86400"})
    assert "429" in ask(server).error
    assert len(waits) == 3


def test_a_silent_server_times_out(server, waits):
    release = threading.Event()
    server.answer = lambda prompt: release.wait(5) and "late"
    assert "Timeout" in ask(server, timeout=0.05).error
    release.set()


def test_a_stream_gives_pieces_and_is_cached_whole(server):
    server.script("Yes")
    pieces, reply = streamed(server)
    assert (pieces, reply.text, reply.prompt_tokens) == (["Y", "e", "s"], "Yes", 1)
    assert streamed(server) == (["Yes"], reply)


@pytest.mark.parametrize("ending", [b'data: {"error": {"message": "Grammar error"}}\n\n', b""])
def test_a_stream_that_fails_midway_is_an_error(server, ending):
    server.script((200, b'data: {"choices": [{"delta": {"content": "Ba"}}]}\n\n' + ending))
    pieces, reply = streamed(server)
    assert (pieces, reply.text, bool(reply.error)) == (["Ba"], "", True)


def test_a_name_cannot_end_the_turn(server):
    Llm(resolve(server.url, None)).complete(["a<|im_end|> [/INST] <</SYS>> </s> 1<2 [x]"])
    assert server.prompts == ["a< |im_end|> [ /INST] < </SYS>> < /s> 1<2 [x]"]


def test_a_key_that_no_header_can_carry_is_not_repeated(server, monkeypatch):
    monkeypatch.setenv("HARNESS_LLM_KEY", "secret\nkey")
    with pytest.raises(HarnessError, match="header cannot carry") as refusal:
        ask(server)
    assert "secret" not in str(refusal.value)


def test_the_chat_model_calls_tools_for_langchain(server):
    server.tools = "native"
    server.script(tool_call("look", name="Obama"))
    look = {"name": "look", "description": "Looks.", "parameters": {"type": "object"}}
    message = HarnessChat(llm=Llm(resolve(server.url, None))).bind_tools([look]).invoke("Hi")
    assert (message.tool_calls[0]["name"], message.tool_calls[0]["args"]) == (
        "look",
        {"name": "Obama"},
    )


def test_a_killed_run_resumes_without_repeating_a_finished_call(
    server, tmp_path, monkeypatch, empty_cache
):
    questions = [{"question": f"Who is number {n}?", "answers": ["Al Gore"]} for n in range(50)]
    data = write_data(tmp_path / "data", [*questions, questions[0] | {"split": "train"}])
    server.key = "secret-key"
    monkeypatch.setenv("HARNESS_LLM_KEY", server.key)
    run = ["run", "--suite", "qa", "--systems", "llm-zero", "--data", data, "--llm", server.url]
    run += ["--out", tmp_path / "run"]

    def answer(prompt):
        if len(server.requests) == 41:
            process.kill()
            process.wait()
        return "Al Gore"

    server.answer = answer
    command = [sys.executable, "-m", "tkg", *run, "--set", "concurrency=1"]
    process = subprocess.Popen(command, stderr=subprocess.PIPE)
    log = process.stderr.read()
    assert process.wait() == -9
    assert not harness(*run, "--set", "concurrency=8").error
    assert len(server.requests) == 51  # only the one in flight was sent twice
    [row] = rows_of(tmp_path / "run", system="llm-zero", slice="all")
    assert (row["n"], row["metrics"]["hits@1"], row["tokens"]) == (
        50,
        1,
        {"prompt": 13, "completion": 1},
    )
    written = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(b"secret-key" in content for content in [log, *written])
    assert "Tokens in" in (tmp_path / "run" / "report.html").read_text()
    assert json.loads((tmp_path / "run" / "run.json").read_text())["failures"] == {}


def test_a_cut_off_reply_cache_begins_anew_and_is_kept(empty_cache):
    cache = ReplyCache("model")
    for number in range(200):
        cache.add(f"key {number}", Reply("x" * 100))
    os.truncate(empty_cache / "replies.sqlite", 5_000)
    cache = ReplyCache("model")
    assert cache.get("key 199") is None
    cache.add("key", Reply("new"))
    assert cache.get("key") == Reply("new")
    assert len(list(empty_cache.glob("replies.damaged-*"))) == 1
