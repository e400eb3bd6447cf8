"""After a kill, a full disk or a lost worker, the same command gives the same numbers."""

import os
import resource
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest
from distributed import Client

from tests.events import event_rows, write_events
from tests.support import free_port, harness, rows_of

SMALL = "--systems", "recurrency,imr", "--seeds", "0,1", "--set", "dimension=8"


def scores(run):
    return [(row["title"], row["seed"], row["slice"], row["metrics"]) for row in rows_of(run)]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    """A command, and the scores that it gives undisturbed."""
    folder = tmp_path_factory.mktemp("job")
    data = write_events(folder / "events.csv", event_rows(20))
    command = "run", "--suite", "forecast", "--data", data, *SMALL
    assert harness(*command, "--out", folder / "run").error is None
    return command, scores(folder / "run")


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(module, *arguments, **options):
            process = subprocess.Popen(
                [sys.executable, "-m", module, *map(str, arguments)], **options
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def test_kills_at_every_stage_and_cut_off_files(job, start, empty_cache, tmp_path):
    (command, wanted), out = job, tmp_path / "run"
    for sign in ("cache/benchmarks/.*partial", "cache/models/.*partial", "run/predictions/imr*"):
        process = start("tkg", *command, "--out", out)
        wait_for(lambda sign=sign: any(tmp_path.glob(sign)))
        process.kill()
        process.wait()
    assert harness(*command, "--out", out).error is None
    assert scores(out) == wanted
    for path in [*empty_cache.rglob("*"), *out.glob("predictions/*")]:
        if path.is_file():
            os.truncate(path, path.stat().st_size // 2)
    assert "missing or damaged" in harness("report", out).error
    assert harness(*command, "--out", out).error is None
    assert scores(out) == wanted


def test_a_disk_that_takes_no_more_and_two_runs_in_one_cache(job, start, empty_cache, tmp_path):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    (command, wanted), outs = job, [tmp_path / "one", tmp_path / "other"]
    full = start("tkg", *command, "--out", outs[0], preexec_fn=little_room, stderr=subprocess.PIPE)
    message = full.communicate()[1].decode()
    assert full.returncode == 1
    assert "File too large" in message
    assert "Traceback" not in message
    assert not list(tmp_path.rglob("*partial"))
    processes = [start("tkg", *command, "--out", out) for out in outs]
    assert [process.wait() for process in processes] == [0, 0]
    assert list(map(scores, outs)) == [wanted, wanted]


def test_a_cluster_gives_the_local_scores_though_a_worker_is_killed(
    job, start, empty_cache, tmp_path
):
    (command, wanted), port = job, free_port()
    address, local = f"tcp://127.0.0.1:{port}", ("--host", "127.0.0.1", "--no-dashboard")
    start("dask", "scheduler", *local, "--port", port, "--dashboard-address", "127.0.0.1:0")
    options = *local, "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path
    plain = start("dask", "worker", address, *options)
    with_gpu = start("dask", "worker", address, *options, "--resources", "GPU=1")
    with Client(address, timeout=60) as client:
        client.wait_for_workers(2, timeout=60)
    run = start("tkg", *command, "--scheduler", address, "--out", tmp_path / "run")
    [busy] = wait_for(psutil.Process(plain.pid).children)
    plain.kill()
    wait_for(lambda: not busy.is_running() or busy.status() == psutil.STATUS_ZOMBIE)
    assert run.wait(240) == 0
    assert with_gpu.poll() is None
    assert scores(tmp_path / "run") == wanted
