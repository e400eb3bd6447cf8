"""Times 5,000 requests to one fast stub server, beside lm-evaluation-harness.

    python bench/llm_client.py --peer PATH/TO/lm_eval

Each figure is a whole process with empty caches, from its start to its written results.
"""

import argparse
import asyncio
import json
import os
import re
import socket
import statistics
import tempfile
from multiprocessing import Process
from pathlib import Path

from timing import harness, show, timed

CHOICE = {"index": 0, "message": {"role": "assistant", "content": "Ada"}, "finish_reason": "stop"}
COMPLETION = {"choices": [CHOICE], "usage": {"prompt_tokens": 20, "completion_tokens": 1}}
MODELS = {"data": [{"id": "stub", "max_model_len": 4096}]}


async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        while head := await reader.readuntil(b"\r\n\r\n"):
            length = re.search(rb"(?i)content-length: *(\d+)", head)
            await reader.readexactly(int(length[1]) if length else 0)
            body = json.dumps(COMPLETION if length else MODELS)
            headers = f"Content-Type: application/json\r\nContent-Length: {len(body)}"
            writer.write(f"HTTP/1.1 200 OK\r\n{headers}\r\n\r\n{body}".encode())
    except asyncio.IncompleteReadError, ConnectionError:
        writer.close()


def serve(listener: socket.socket) -> None:
    async def forever() -> None:
        await (await asyncio.start_server(answer, sock=listener)).serve_forever()

    asyncio.run(forever())


def write_data(folder: Path, requests: int) -> None:
    (folder / "facts.csv").write_text("subject,relation,object,date\nAda,wrote,Notes,1843\n")
    rows = [{"question": f"Who wrote note {n}?", "answers": ["Ada"]} for n in range(requests)]
    (folder / "peer.jsonl").write_text("\n".join(map(json.dumps, rows)))
    rows.append(rows[0] | {"split": "train"})
    (folder / "questions.jsonl").write_text("\n".join(map(json.dumps, rows)))
    task = {
        "task": "notes",
        "dataset_path": "json",
        "dataset_kwargs": {"data_files": {"test": str(folder / "peer.jsonl")}},
        "test_split": "test",
        "output_type": "generate_until",
        "doc_to_text": "Please answer: {{question}}\nReply with the name or date only.",
        "doc_to_target": "{{answers[0]}}",
        "generation_kwargs": {"until": ["\n"], "max_gen_toks": 96},
        "metric_list": [{"metric": "exact_match", "aggregation": "mean", "higher_is_better": True}],
    }
    (folder / "notes.yaml").write_text(json.dumps(task))


def time_both(url: str, options: argparse.Namespace) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_data(folder, options.requests)
        os.environ |= {"HARNESS_CACHE": f"{folder}/ours", "HF_HOME": f"{folder}/theirs"}
        ours, _ = harness(
            *("run", "--suite", "qa", "--systems", "llm-zero", "--data", folder, "--llm", url),
            *("--set", "llm_subset=0", "--set", f"concurrency={options.concurrency}"),
            *("--out", folder / "run"),
        )
        if not options.peer:
            return ours, float("nan")
        model = f"model=stub,base_url={url}/chat/completions,num_concurrent={options.concurrency}"
        theirs, _ = timed(
            *(options.peer, "--model", "local-chat-completions", "--model_args", model),
            *("--tasks", folder / "notes.yaml", "--apply_chat_template"),
            *("--log_samples", "--output_path", folder / "peer"),
        )
        return ours, theirs


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--peer", help="the lm_eval command, installed with its api extra")
    parser.add_argument("--requests", type=int, default=5_000)
    parser.add_argument("--concurrency", type=int, default=16)
    options = parser.parse_args()
    os.environ |= {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        Process(target=serve, args=[listener], daemon=True).start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        times = [time_both(url, options) for _ in range(3)]
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    show("harness run, s", ours)
    show("lm_eval, s", theirs)
    show("ratio", ours / theirs, "<= 0.5")


if __name__ == "__main__":
    main()
