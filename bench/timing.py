"""What the benchmarks share. Peak memory is that of the child process, as Linux reports it."""

import os
import subprocess
import sys
import time


def timed(*command: object) -> tuple[float, float]:
    """Seconds and peak gigabytes of one command."""
    began = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed")
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e9


def harness(*arguments: object) -> tuple[float, float]:
    return timed(sys.executable, "-m", "tkg", *arguments)


def show(what: str, value: float, target: str = "") -> None:
    print(f"{what:<44}{value:>9.2f}  {target}", flush=True)
