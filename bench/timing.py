"""What the benchmarks share. Peak memory is that of a command with all its processes."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil


@contextmanager
def work_folder(keep: Path | None) -> Iterator[Path]:
    """The folder to keep, or a temporary one, with a cache of its own inside."""
    with tempfile.TemporaryDirectory() as scratch:
        out = keep or Path(scratch)
        os.environ["HARNESS_CACHE"] = str(out / "cache")
        yield out


def timed(*command: object, typed: str = "") -> tuple[float, float]:
    """Seconds and peak gigabytes of one command."""
    began = time.perf_counter()
    arguments = list(map(str, command))
    process = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    with process.stdin:
        process.stdin.write(typed.encode())
    sums, ended = [0], threading.Event()

    def watch() -> None:
        while not ended.wait(0.2):
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                sums.append(sum(p.memory_info().rss for p in (parent, *parent.children(True))))

    threading.Thread(target=watch, daemon=True).start()
    _, status, usage = os.wait4(process.pid, 0)
    ended.set()
    if status:
        sys.exit(f"{' '.join(arguments)} failed")
    return time.perf_counter() - began, max(usage.ru_maxrss * 1024, *sums) / 1e9


def harness(*arguments: object, typed: str = "") -> tuple[float, float]:
    return timed(sys.executable, "-m", "tkg", *arguments, typed=typed)


def show(what: str, value: float, target: str = "") -> None:
    print(f"{what:<44}{value:>9.2f}  {target}", flush=True)


def show_growth(what: str, small: tuple[float, float], large: tuple[float, float]) -> None:
    for cost, less, more in zip(("time", "memory"), small, large, strict=True):
        show(f"ten times the {what}: times the {cost}", more / less, "<= 12")
