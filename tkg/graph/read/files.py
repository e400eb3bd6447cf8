"""Opening files, packed or not."""

import io
import zipfile
from collections.abc import Buffer, Callable, Iterator
from compression import bz2, gzip, lzma, zlib, zstd
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path, PurePath
from typing import IO, Any

from tkg.errors import HarnessError

MAX_FILE_BYTES = 4 * 10**9  # once unpacked

_MAX_LINE = 1_000_000  # characters
_UNPACKERS: dict[str, Callable[[Path], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": zstd.open,
    ".zstd": zstd.open,
}
# RuntimeError is what zipfile raises for a password.
_DAMAGE = (EOFError, RuntimeError, zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile)


def unpacked_name(path: Path) -> PurePath:
    """The name that tells a file's format: `facts.csv`, for `facts.csv.gz`."""
    if path.suffix.lower() == ".zip":
        members = zipped_files(path) if zipfile.is_zipfile(path) else []
        return PurePath(PurePath(members[0]).name if len(members) == 1 else path.name)
    return PurePath(path.stem if path.suffix.lower() in _UNPACKERS else path.name)


def format_of(path: Path) -> str:
    return unpacked_name(path).suffix.lower()


def zipped_files(path: Path) -> list[str]:
    """Without folders, and what macOS adds."""
    with explained(path), zipfile.ZipFile(path) as archive:
        return [name for name in archive.namelist() if name.rpartition("/")[2][:1] not in "."]


def check_size(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES // 10**9} GB"
        raise HarnessError(f"{path} is larger than the limit of {limit}, once unpacked.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failure to read or unpack into a message."""
    try:
        yield
    except (OSError, *_DAMAGE) as error:
        cause = getattr(error, "strerror", None) or error
        raise HarnessError(f"Cannot read {path}: {cause}.") from error


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    suffix = path.suffix.lower()
    with explained(path), ExitStack() as stack:
        if suffix == ".zip":
            if len(members := zipped_files(path)) != 1:
                raise HarnessError(f"{path} holds {len(members)} files, and one was expected.")
            packed = stack.enter_context(zipfile.ZipFile(path)).open(members[0])
        elif suffix in _UNPACKERS:
            packed = _UNPACKERS[suffix](path)
        else:
            check_size(path, path.stat().st_size)
            yield stack.enter_context(path.open("rb"))
            return
        yield io.BufferedReader(_Limited(path, stack.enter_context(packed)), 1 << 16)


@contextmanager
def opened_for_seeking(path: Path) -> Iterator[IO[bytes]]:
    with opened(path) as file:
        yield file if file.seekable() else io.BytesIO(file.read())


def read_text(path: Path) -> str:
    try:
        with opened(path) as file, io.TextIOWrapper(file, "utf-8-sig") as text:
            return text.read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise HarnessError(f"{path}, line {line}: not UTF-8 text. Save it as UTF-8.") from error


def lines_of(path: Path) -> Iterator[str]:
    return chain.from_iterable(_blocks_of_lines(path))


def tab_separated(path: Path, width: int) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows of a published file that has no header and no quoting."""
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip():
            cells = [" ".join(cell.split()) for cell in line.split("\t")]
            if len(cells) != width:
                raise HarnessError(f"{path}, line {number}: expected {width} tab-separated cells.")
            yield number, cells


def _blocks_of_lines(path: Path) -> Iterator[list[str]]:
    try:
        with opened(path) as file, io.TextIOWrapper(file, "utf-8-sig") as text:
            while lines := text.readlines(1 << 16):
                if len(lines[-1]) > _MAX_LINE:  # a line so long ends its block
                    raise HarnessError(f"{path} has a line of over {_MAX_LINE:,} characters.")
                yield lines
    except UnicodeDecodeError:
        read_text(path)  # which says what is wrong, and where
        raise


class _Limited(io.RawIOBase):
    """Counts what is unpacked, since a packed file need not say how much that will be."""

    def __init__(self, path: Path, packed: Any) -> None:
        self._path, self._packed, self._size = path, packed, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer) -> int:
        count = self._packed.readinto(buffer)
        self._size += count
        check_size(self._path, self._size)
        return count
