"""Says what a reader inferred, also when its result later comes from the cache."""

import json
from contextlib import suppress

from tkg.core.cache import cache_root, digest, write_atomically
from tkg.core.code_keys import code_digest
from tkg.core.progress import say
from tkg.graph.read.options import Note


def noting(name: str, key: str) -> Note:
    """Says at once what earlier readings of the same files noted, and new notes as they come."""
    path = cache_root() / "notes" / f"{digest(key, code_digest('tkg.benchmarks.sources'))}.json"
    said: list[str] = []
    with suppress(OSError, ValueError):
        said = json.loads(path.read_bytes())
    for earlier in said:
        say(f"{name}: {earlier}")

    def note(text: str) -> None:
        if text not in said:
            say(f"{name}: {text}")
            said.append(text)
            write_atomically(path, json.dumps(said))

    return note
