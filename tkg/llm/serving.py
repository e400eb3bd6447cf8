"""Starts vLLM on loopback, waits until it really answers, and stops it."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from tkg.core.cache import cache_root
from tkg.core.progress import say
from tkg.core.web import LOOPBACK
from tkg.errors import HarnessError
from tkg.llm.endpoint import ModelSpec, api_key, model_spec, resolve
from tkg.llm.messages import Prompt
from tkg.llm.served import Served

VLLM_VARIABLE = "HARNESS_VLLM"

_HOST = "127.0.0.1"
_GRACE = 30  # seconds to stop before a kill
_USABLE = 0.9  # of a GPU's memory, by vLLM's default
_QUIET = {
    "VLLM_NO_USAGE_STATS": "1",
    "DO_NOT_TRACK": "1",
    "VLLM_HOST_IP": _HOST,
    "GLOO_SOCKET_IFNAME": "lo",
}
_ON_CPU = {"VLLM_TARGET_DEVICE": "cpu", "VLLM_CPU_KVCACHE_SPACE": "1"}
_NO_GPU = "No NVIDIA GPU was found. With a CPU build of vLLM, add --cpu."
_CAUSES = {
    r"GatedRepo|gated repo|Access to model \S+ is restricted": (
        "There is no access to the gated model. Accept its terms at "
        "https://huggingface.co/{model}, and sign in with `hf auth login` or HF_TOKEN."
    ),
    r"out of memory|OutOfMemory|No available memory|KV cache (?:memory|is needed)|Free memory on": (
        "There is too little memory. Free the GPU, add another, or choose a smaller model."
    ),
    r"Failed to infer device type|No CUDA GPUs|no NVIDIA driver|libcuda": _NO_GPU,
    r"RepositoryNotFound|Invalid repository ID|LocalEntryNotFound|couldn't connect to": (
        "{model} is neither in the model cache nor to be had from Hugging Face."
    ),
}


class Server(NamedTuple):
    url: str
    process: subprocess.Popen[bytes]
    log: Path


def serve_until_stopped(name: str, port: int, cpu: bool, wait: float, flags: list[str]) -> None:
    spec = model_spec(name)
    if spec.url and urlsplit(spec.url).hostname not in LOOPBACK:
        raise HarnessError(f"{name} is hosted at {spec.url}, so there is nothing to start.")
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt), serving(spec, port, cpu, wait, flags) as server:
        say(f"Ready. Pass --llm {server.url} to `harness run` or `harness chat`.")
        print(server.url, flush=True)
        server.process.wait()
        raise why_it_stopped(server, spec)


@contextmanager
def serving(
    spec: ModelSpec, port: int, cpu: bool, patience: float, flags: Sequence[str] = ()
) -> Iterator[Server]:
    if any(flag.partition("=")[0] in ("--host", "--port", "--api-key") for flag in flags):
        raise HarnessError("vLLM stays on loopback. Use --port, and HARNESS_LLM_KEY for a key.")
    hardware = ["--enforce-eager"] if cpu else _gpu_flags(spec)
    command = [_executable(), "serve", spec.model, "--host", _HOST, "--port", str(port)]
    command += [*spec.vllm_flags, *hardware, *flags]
    url, log = f"http://{_HOST}:{port}/v1", cache_root() / "logs" / f"vllm-{port}.log"
    _check_free(port)
    # The key goes by the environment, since a command line is public.
    key = {"VLLM_API_KEY": key_text} if (key_text := api_key(url)) else {}
    environment = (_ON_CPU if cpu else {}) | os.environ | _QUIET | key
    log.parent.mkdir(parents=True, exist_ok=True)
    say(f"Starting {' '.join(command)}\nIts log is {log}")
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    server = Server(url, process, log)
    try:
        _wait_until_it_answers(server, spec, patience)
        yield server
    finally:
        _stop(process)


def why_it_stopped(server: Server, spec: ModelSpec) -> HarnessError:
    text = server.log.read_text(errors="replace")
    causes = [cause for pattern, cause in _CAUSES.items() if re.search(pattern, text, re.I)]
    if server.process.returncode == -signal.SIGKILL:
        causes.append("It was killed, which usually means too little memory.")
    cause = causes[0].format(model=spec.model) if causes else text.strip().rpartition("\n")[2]
    return HarnessError(f"vLLM stopped. {cause} See {server.log}")


def _executable() -> str:
    beside_python = str(Path(sys.executable).parent)
    wanted = os.environ.get(VLLM_VARIABLE)
    found = (
        shutil.which(wanted)
        if wanted
        else shutil.which("vllm", path=beside_python) or shutil.which("vllm")
    )
    if not found:
        raise HarnessError(
            f"vLLM is not installed. Run pip install '.[vllm]', or put the path of a `vllm` "
            f"command in {VLLM_VARIABLE}."
        )
    return found


def _gpu_flags(spec: ModelSpec) -> list[str]:
    """Spread the model over as few GPUs as hold it."""
    query = ["nvidia-smi", "--query-gpu=index,memory.free", "--format=csv,noheader,nounits"]
    try:
        lines = subprocess.run(query, capture_output=True, check=True, text=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise HarnessError(_NO_GPU) from error
    free = {index: int(mib) / 954 for index, mib in re.findall(r"(\d+), *(\d+)", lines)}  # GB
    visible = os.environ.get("CUDA_VISIBLE_DEVICES", ",".join(free)).split(",")
    if not set(visible) <= set(free):
        return []  # named in a way that only the driver understands
    sizes = [free[index] * _USABLE for index in visible]
    for count in (1, 2, 4, 8):
        if count <= len(sizes) and count * min(sizes[:count]) >= spec.memory_gb:
            return ["--tensor-parallel-size", str(count)]
    raise HarnessError(
        f"There is too little memory: {spec.model} needs about {spec.memory_gb:g} GB, and the "
        f"GPUs have {sum(sizes):.0f} GB to spare. Choose a smaller model from `harness ls models`."
    )


def _check_free(port: int) -> None:
    try:
        socket.create_server((_HOST, port)).close()
    except OSError as error:
        raise HarnessError(f"Port {port} is in use. Choose another with --port.") from error


def _wait_until_it_answers(server: Server, spec: ModelSpec, patience: float) -> None:
    """`/health` can pass just before the first request crashes, so a real request is made."""
    deadline, problem = time.monotonic() + patience, ""
    while server.process.poll() is None:
        try:
            endpoint = resolve(server.url, None).model_copy(update={"max_new_tokens": 1})
            [(_, reply)] = Served(endpoint, server.url, 1, patience).complete([Prompt.of("Hello")])
            if not (problem := reply.error or ""):
                return
        except HarnessError:
            pass  # not listening yet
        if time.monotonic() > deadline:
            raise HarnessError(
                f"vLLM gave no answer in {patience:g} s. {problem or 'Allow more with --wait.'} "
                f"See {server.log}"
            )
        time.sleep(0.5)
    raise why_it_stopped(server, spec)


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(_GRACE)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)  # its workers, which would keep the GPU
    process.wait()
