"""Runs a model on many texts, in batches that suit the device."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import torch

from tkg.core.nn.hardware import device

_BATCH_TOKENS = {"cpu": 800, "cuda": 32_000}  # more would not fit a CPU's cache
_MAX_WORKERS = 4  # they share the interpreter between operations


def infer_in_batches(lengths: Sequence[int], run: Callable[[list[int]], None]) -> None:
    """Call `run` on the indices of texts of like length. Calls may overlap, in any order."""
    batches, threads = list(_batches(lengths)), torch.get_num_threads()
    workers, run = min(threads, _MAX_WORKERS), torch.inference_mode()(run)
    if device().type == "cuda" or workers == 1 or len(batches) < 2 * workers:
        for batch in batches:
            run(batch)
        return
    # Cores that share one batch wait for each other after every operation.
    torch.set_num_threads(threads // workers)  # which new threads inherit
    try:
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(run, batches))
    finally:
        torch.set_num_threads(threads)


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[i] > _BATCH_TOKENS[device().type]:
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch
