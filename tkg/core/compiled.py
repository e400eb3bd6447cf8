"""Hot loops: compiled once by numba, and spread over the cores by threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numba

from tkg.core.code_keys import code_digest

CORES = os.process_cpu_count() or 1


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    # Sums may be reordered, so that they vectorise. Infinities and NaN keep their meaning.
    options = {"error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}
    # numba files a loop under its name, and would not notice a change in what the loop calls.
    function.__qualname__ += f"_{code_digest(function.__module__)}"
    return numba.njit(cache=True, nogil=True, **options)(function)


def on_all_cores(kernel: Callable[..., None], *arguments: Any) -> None:
    """Call `kernel(part, parts, *arguments)` for each part. Parts must write to separate cells."""
    for call in [_pool().submit(kernel, part, CORES, *arguments) for part in range(CORES)]:
        call.result()


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(CORES)
