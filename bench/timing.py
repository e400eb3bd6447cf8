"""What the benchmarks share. Peak memory is that of a command with all its processes."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil


def timed(*command: object) -> tuple[float, float]:
    """Seconds and peak gigabytes of one command."""
    began = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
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
        sys.exit(f"{' '.join(map(str, command))} failed")
    return time.perf_counter() - began, max(usage.ru_maxrss * 1024, *sums) / 1e9


def harness(*arguments: object) -> tuple[float, float]:
    return timed(sys.executable, "-m", "tkg", *arguments)


def show(what: str, value: float, target: str = "") -> None:
    print(f"{what:<44}{value:>9.2f}  {target}", flush=True)
