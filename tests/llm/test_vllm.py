"""Against a real vLLM server, named by HARNESS_TEST_LLM_URL and HARNESS_TEST_LLM_KEY."""

import os

import pytest

from tests.support import harness, records_of, rows_of
from tkg.llm.client import Llm
from tkg.llm.endpoint import resolve

URL = os.environ.get("HARNESS_TEST_LLM_URL")

pytestmark = pytest.mark.skipif(not URL, reason="HARNESS_TEST_LLM_URL is not set")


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
