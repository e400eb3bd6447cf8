"""Against a real vLLM server, named by HARNESS_TEST_LLM_URL and HARNESS_TEST_LLM_KEY.

It must have a tool parser. HARNESS_VLLM names the command for a second one.
"""

import io
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.support import free_port, harness, records_of, rows_of
from tkg.errors import HarnessError
from tkg.llm.client import Llm
from tkg.llm.endpoint import resolve
from tkg.llm.messages import Prompt, user

URL = os.environ.get("HARNESS_TEST_LLM_URL")

pytestmark = pytest.mark.skipif(not URL, reason="HARNESS_TEST_LLM_URL is not set")


@pytest.fixture(scope="module", autouse=True)
def started():
    """The server may still be starting."""
    for _ in range(300):
        with suppress(httpx.TransportError):
            return httpx.get(f"{URL}/models")
        time.sleep(1)
    pytest.fail(f"No server came up at {URL}")


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("HARNESS_LLM_KEY", os.environ.get("HARNESS_TEST_LLM_KEY", ""))


def test_replies_token_counts_and_overflow():
    llm = Llm(resolve(URL, None), concurrency=2)
    question = "What is the capital of France?"
    reply, too_long = llm.complete([question, "word " * llm.endpoint.context])
    assert "Paris" in reply.text
    assert reply.prompt_tokens == llm.count_tokens(question)
    assert too_long.overflow


def test_the_suite_runs_within_the_servers_context(tmp_path):
    result = harness(
        *("run", "--suite", "mul2q", "--data", "sample", "--systems", "llm-zero,llm-rag"),
        *("--llm", URL, "--limit", 8, "--set", "llm-rag.linking=gold", "--out", tmp_path),
    )
    assert result.error is None
    assert [row["errors"] for row in rows_of(tmp_path, slice="all")] == [0] * 4
    context = resolve(URL, None).context
    for record in records_of(tmp_path, "llm-rag"):
        assert record["reply"]
        assert record["prompt_tokens"] + 96 <= context


def talk(url, monkeypatch, capsys):
    """Two turns of chat, and the stored steps of two scored questions."""
    options = "--data", "sample", "--llm", url, "--set", "systems=[]", "--set", "max_steps=2"
    options += "--set", "max_new_tokens=90"
    monkeypatch.setattr("sys.stdin", io.StringIO("Who is Lionel Messi?\nAnd Pelé?\n"))
    assert harness("chat", "--json", *options).error is None
    for turn in map(json.loads, capsys.readouterr().out.splitlines()):
        assert "error" not in turn
        assert turn["tools"] and turn["text"]
    result = harness(
        "run", "--suite", "mul2q", "--systems", "llm-agent", "--limit", 2, "--out", "run", *options
    )
    assert result.error is None
    records = records_of(Path("run"), "llm-agent")
    assert all(record["error"] is None and record["steps"] for record in records)
    return {record["actions"] for record in records}


def test_the_agent_with_native_tool_calls(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert talk(URL, monkeypatch, capsys) == {"native"}


@pytest.mark.skipif(not os.environ.get("HARNESS_VLLM"), reason="HARNESS_VLLM is not set")
def test_serve_and_the_agent_under_llama_2s_turn_rules(tmp_path, monkeypatch, capsys):
    template = Path(__file__).with_name("alternating.jinja")
    command = [
        sys.executable,
        "-m",
        "tkg",
        "serve",
        "smollm2-135m",
        "--cpu",
        "--port",
        str(free_port()),
    ]
    command += ["--", "--max-model-len", "2048", "--dtype", "bfloat16", "--chat-template", template]
    quiet = {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1", "VLLM_CPU_OMP_THREADS_BIND": "nobind"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | quiet
    ) as serve:
        try:
            url = serve.stdout.readline().strip()
            [refused] = Llm(resolve(url, None)).complete([Prompt([user("Hi"), user("Hi")], {})])
            assert "must alternate" in refused.error
            monkeypatch.chdir(tmp_path)
            assert talk(url, monkeypatch, capsys) == {"schema"}
        finally:
            serve.terminate()
    assert serve.returncode == 0
    with pytest.raises(HarnessError, match="No LLM server answers"):
        resolve(url, None)
