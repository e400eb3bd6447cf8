"""The cache folder, its keys, and writes that are whole or absent."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from safetensors import SafetensorError

from tkg.errors import HarnessError

_SIZES = ".sizes.json"  # of a cached folder's files

_checkpoints: ContextVar[Iterator[Path] | None] = ContextVar("checkpoints", default=None)


def cache_root() -> Path:
    return Path(os.environ.get("HARNESS_CACHE") or user_cache_path("tkg-harness")).expanduser()


def digest(*parts: object) -> str:
    """A short key for values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:20]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cached_folder(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder for a key, filled by `build` if it is not there, or no longer whole."""
    folder = cache_root() / kind / key
    if is_whole(folder):
        mark_used(folder)
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not is_whole(folder):  # another process may have built it while we waited
            if (folder / _SIZES).exists():
                shutil.rmtree(folder)
            checkpoints = folder.with_name(f".{key}.checkpoints")
            with _checkpoints.set(checkpoints / f"{n}.safetensors" for n in count()):
                filled_folder(folder, with_sizes(build))
            shutil.rmtree(checkpoints, ignore_errors=True)
    return folder


def next_checkpoint() -> Path | None:
    """A file that outlives a kill, for each training loop in turn of the entry being built."""
    return next(paths) if (paths := _checkpoints.get()) else None


def mark_used(entry: Path) -> None:
    """For `harness cache prune`."""
    with suppress(OSError):  # the cache may be another user's
        os.utime(entry)


def with_sizes(build: Callable[[Path], None]) -> Callable[[Path], None]:
    """The same, and a list of its files' sizes for `is_whole`."""

    def build_and_list(folder: Path) -> None:
        build(folder)
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        sizes = {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}
        (folder / _SIZES).write_text(json.dumps(sizes))

    return build_and_list


def require_empty(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise HarnessError(f"{folder} is not empty. Choose another folder.")


def filled_folder(folder: Path, build: Callable[[Path], None]) -> None:
    """Put a folder, whole or not at all, in the place of none or of an empty one."""
    folder = folder.resolve()
    partial = folder.with_name(f".{folder.name}.tkg-partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    try:
        build(partial)
        partial.replace(folder)
    except SafetensorError as error:  # its own kind, also for a full disk
        raise HarnessError(f"Cannot write {folder}: {error}") from error
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def is_whole(folder: Path) -> bool:
    if not (folder / _SIZES).exists():
        return folder.exists()  # a user put it there, such as an unpacked download
    try:
        sizes = json.loads((folder / _SIZES).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except OSError, ValueError:
        return False


def write_atomically(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
