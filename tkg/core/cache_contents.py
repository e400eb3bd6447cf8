"""What the cache folder holds, and removing what has not been used. Other files are left alone."""

import re
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tkg.core.cache import cache_root
from tkg.errors import unknown

KINDS = {
    "graphs": "Your tables, indexed",
    "unpacked": "Your archives, unpacked",
    "benchmarks": "Built questions and splits",
    "models": "Fitted systems, and unfinished fits",
    "recognisers": "Trained name recognisers",
    "embeddings": "Trained graph embeddings",
    "names": "Vectors of names",
    "vectors": "Vectors of facts",
    "predictions": "Finished jobs",
    "downloads": "Data sets; pruned only by name",
    "replies": "LLM replies; pruned only by name",
}
REMADE = list(KINDS)[:-2]  # the others may have cost money, or a download by hand

_KEYED = re.compile(r"\.?([0-9a-f]{20,32})(?:\.json|\.tkg-partial|\.checkpoints)?")


def entries(kind: str) -> list[Path]:
    if kind not in KINDS:
        raise unknown("kind", kind, KINDS)
    if kind == "replies":
        return sorted(cache_root().glob("replies.sqlite*"))
    found = sorted((cache_root() / kind).glob("*"))
    return [p for p in found if (p.is_dir() if kind == "downloads" else _KEYED.fullmatch(p.name))]


def size_of(entry: Path) -> int:
    return sum(path.stat().st_size for path in (entry, *entry.rglob("*")) if path.is_file())


def prune(kinds: Iterable[str], days: float) -> tuple[int, int]:
    """How many entries went, and their bytes. One that is being built stays."""
    sizes = []
    for entry in [entry for kind in kinds for entry in entries(kind)]:
        key = match[1] if (match := _KEYED.fullmatch(entry.name)) else entry.name
        if entry.stat().st_mtime <= time.time() - days * 86_400:
            with suppress(Timeout), FileLock(entry.with_name(f"{key}.lock"), timeout=0):
                sizes.append(size_of(entry))
                if entry.is_dir():
                    # Renamed first, so that no reader meets half of it.
                    shutil.rmtree(entry.replace(entry.with_name(f".{key}.pruned")))
                else:
                    entry.unlink()
    return len(sizes), sum(sizes)
