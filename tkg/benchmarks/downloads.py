"""The files of published data sets: a local copy, else a pinned and checksummed download."""

import csv
import os
from contextlib import AbstractContextManager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from tkg.core.cache import cache_root, file_digest
from tkg.core.progress import say
from tkg.errors import DataUnavailableError, HarnessError

DATA = Path(__file__).parent / "data"

_TIMEOUT = 20  # seconds without a byte
_forbidden = ContextVar("forbidden", default=False)


@dataclass(frozen=True)
class PinnedFile:
    name: str  # "data set/file"
    size: int
    sha256: str
    url: str

    def is_at(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size != self.size:
            return False
        return file_digest(path) == self.sha256


def pinned_files(data_set: str) -> list[PinnedFile]:
    with (DATA / "downloads.tsv").open(encoding="utf-8") as table:
        return [
            PinnedFile(row["file"], int(row["bytes"]), row["sha256"], row["url"])
            for row in csv.DictReader(table, delimiter="\t")
            if row["file"].startswith(f"{data_set}/")
        ]


def obtain(file: PinnedFile) -> Path:
    if local_root := os.environ.get("HARNESS_DATA"):
        local = Path(local_root).expanduser() / file.name
        if file.is_at(local):
            return local
        if local.exists():
            raise HarnessError(
                f"{local} differs from the published file, which has {file.size} bytes and the "
                f"SHA-256 {file.sha256}. Replace it, or pass your own version with --data PATH."
            )
    cached = cache_root() / "downloads" / file.name
    if not file.is_at(cached):
        download(file.name, file.url, file.sha256, cached)
    return cached


def no_downloads() -> AbstractContextManager[object]:
    return _forbidden.set(True)


def is_offline() -> bool:
    return _forbidden.get() or os.environ.get("HARNESS_OFFLINE", "0") not in ("", "0")


def download(name: str, url: str, sha256: str | None, target: Path) -> None:
    missing = f"{name} is not under HARNESS_DATA or in the cache"
    if is_offline():
        raise DataUnavailableError(f"{missing}, and HARNESS_OFFLINE forbids downloading it.")
    import pooch  # slow to import, and needed once

    pooch.get_logger().setLevel("WARNING")
    try:
        downloader = pooch.HTTPDownloader(timeout=_TIMEOUT)
        pooch.retrieve(url, sha256, target.name, target.parent, downloader=downloader)
    except (OSError, ValueError) as error:
        cause = "a wrong checksum" if type(error) is ValueError else type(error).__name__
        raise DataUnavailableError(f"{missing}, and downloading {url} failed ({cause}).") from error
    say(f"Downloaded {name}")
