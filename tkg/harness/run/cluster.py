"""Runs a suite's jobs on dask.distributed. Only the client writes to the run folder."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from distributed import Client, as_completed

from tkg.core.progress import say
from tkg.errors import HarnessError
from tkg.harness.run.jobs import PlannedJob, attempt
from tkg.harness.run.request import Request
from tkg.harness.values.outcome import Outcome

GPU = "GPU"  # the resource that a worker with one offers

_CONNECT_SECONDS = 10
_THREADS = "OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"
_FOLDERS = "HARNESS_DATA", "HARNESS_CACHE"  # the client's, unless a worker has its own


def run_on_cluster(
    request: Request, jobs: Sequence[PlannedJob]
) -> Iterator[tuple[PlannedJob, Outcome | str]]:
    """Each job with its outcome, or why it has none, in the order in which they end."""
    try:
        client = Client(request.scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise HarnessError(
            f"Cannot reach a Dask scheduler at {request.scheduler}: {error}"
        ) from error
    with client:
        workers = client.scheduler_info(n_workers=-1)["workers"].values()
        has_gpus = any(worker["resources"].get(GPU) for worker in workers)
        say(f"The scheduler has {len(workers)} workers" + ", and jobs wait for one" * (not workers))
        order = {
            "request": asdict(replace(request, out=None, predictions=[], scheduler=None)),
            "folder": str(Path.cwd()),
            "environment": {
                name: os.environ[name]
                for name in (*_THREADS, *_FOLDERS, "HARNESS_OFFLINE")
                if name in os.environ
            },
        }
        futures = {
            client.submit(
                work,
                json.dumps(order | {"job": planned.job.file, "key": planned.job.key}),
                pure=False,
                resources={GPU: 1} if has_gpus and planned.entry.spec.uses_gpu else None,
            ): planned
            for planned in jobs
            if planned.entry
        }
        yield from ((planned, attempt(planned)) for planned in jobs if not planned.entry)
        total = len(futures)
        for number, future in enumerate(as_completed(futures, loop=client.loop), start=1):
            planned = futures.pop(future)
            try:
                reply = json.loads(future.result())
            except Exception as error:  # whatever a worker raised, or its repeated death
                reply = f"The cluster gave no result: {error!r}"
            future.release()
            say(f"Job {number} of {total}: Ended {planned.job.entry_id}, seed {planned.job.seed}")
            yield planned, reply if isinstance(reply, str) else Outcome(**reply)


def work(order: str) -> bytes:
    """On a worker. A process for each job keeps random states apart, and frees its memory."""
    given: dict[str, Any] = json.loads(order)
    # Dask limits a worker to one thread, and results depend on how many there are.
    own = {name: value for name, value in os.environ.items() if name not in _THREADS}
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "tkg.harness.run.remote_job"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=given["environment"] | own,
        cwd=given["folder"] if Path(given["folder"]).is_dir() else None,
    ) as process:
        assert process.stdin and process.stdout
        process.stdin.write(order.encode() + b"\n")
        process.stdin.flush()
        reply = process.stdout.read()
        if status := process.wait():
            raise RuntimeError(
                f"the job's process ended with status {status}; see the worker's log"
            )
    return reply
