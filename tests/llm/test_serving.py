"""`harness serve`, with scripts in the place of vLLM and nvidia-smi."""

import os
import socket
from pathlib import Path

import pytest

from tests.support import free_port, harness


@pytest.fixture
def fake(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HARNESS_VLLM", "vllm")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)

    def write(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return write


def serve(*arguments):
    return harness(
        "serve", *["--port", free_port()] * ("--port" not in arguments), *arguments
    ).error


def test_what_is_missing_is_named_before_anything_starts(fake):
    assert "No NVIDIA GPU" in serve("llama-2-13b")
    fake("nvidia-smi", "echo '0, 16000'")
    assert "needs about 30 GB, and the GPUs have 15 GB" in serve("llama-2-13b")
    assert "vLLM is not installed" in serve("qwen3-4b")
    assert "is hosted at" in serve("gpt-4.1")
    assert "stays on loopback" in serve("qwen3-4b", "--", "--host=0.0.0.0")
    fake("vllm", "exit 1")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in serve("qwen3-4b", "--port", taken.getsockname()[1])


def test_the_flags_and_the_key(fake, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HARNESS_LLM_KEY", "secret-key")
    fake("nvidia-smi", "echo '0, 24000'; echo '1, 24000'")
    fake(
        "vllm", f'echo "$@ $VLLM_API_KEY $VLLM_NO_USAGE_STATS" > {tmp_path}/seen; echo Oops; exit 1'
    )
    assert "vLLM stopped. Oops" in serve()
    seen = (tmp_path / "seen").read_text()
    assert seen.startswith("serve meta-llama/Llama-2-13b-chat-hf --host 127.0.0.1")
    assert seen.endswith(
        "--max-model-len 4096 --dtype float16 --tensor-parallel-size 2 secret-key 1\n"
    )
    assert "secret-key" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'OSError: You are trying to access a gated repo.'", "Accept its terms at"),
        ("echo 'torch.OutOfMemoryError: CUDA out of memory.'", "too little memory"),
        ("kill -9 $$", "It was killed"),
    ],
)
def test_the_cause_of_a_failed_start_is_named(fake, script, cause):
    fake("vllm", script)
    assert cause in serve("llama-2-7b", "--cpu")


def test_a_server_that_never_answers_is_stopped(fake, tmp_path):
    fake("vllm", f"echo $$ > {tmp_path}/pid; exec /bin/sleep 60")
    assert "gave no answer in 0.3 s" in serve("llama-2-7b", "--cpu", "--wait", 0.3)
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path(tmp_path / "pid").read_text()), 0)
