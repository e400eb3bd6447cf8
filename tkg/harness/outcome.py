"""What one job gives, and its place in the cache."""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from tkg.core.cache import cache_root, code_digest, digest, write_atomically
from tkg.harness.records import Record


@dataclass(frozen=True)
class Outcome:
    records: list[Record]
    seconds: dict[str, float]  # of the work itself, also when its result came from the cache
    device: str

    @property
    def errors(self) -> int:
        return sum(record["error"] is not None for record in self.records)


def device_in_use() -> str:
    # Asking where torch runs must not import it for a system that does without.
    hardware = sys.modules.get("tkg.core.nn.hardware")
    return hardware.describe_device() if hardware else ""


def cached_outcome(key: object, compute: Callable[[], Outcome]) -> Outcome:
    path = cache_root() / "predictions" / f"{digest(key, code_digest('.'))}.json"
    with suppress(FileNotFoundError, ValueError):  # a cut-off file is made again
        return Outcome(**json.loads(path.read_bytes()))
    outcome = compute()
    if not outcome.errors:  # failed examples are tried again next time
        write_atomically(path, json.dumps(vars(outcome)))
    return outcome
