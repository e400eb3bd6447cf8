"""A folder that was packed into one file."""

import tarfile
import zipfile
from pathlib import Path

from tkg.core.cache import cached_folder, file_digest
from tkg.errors import HarnessError
from tkg.graph.read.files import check_size, explained, format_of


def is_archive(path: Path) -> bool:
    """A zip file of one table counts as that table."""
    return format_of(path) in (".zip", ".tar", ".tgz")


def unpacked(path: Path) -> Path:
    def unpack(folder: Path) -> None:
        if format_of(path) == ".zip":
            with zipfile.ZipFile(path) as zipped:
                check_size(path, sum(member.file_size for member in zipped.infolist()))
                zipped.extractall(folder)
        else:
            with tarfile.open(path) as tarred:
                check_size(path, sum(member.size for member in tarred))
                tarred.extractall(folder, filter="data")

    try:
        with explained(path):
            return cached_folder("unpacked", file_digest(path)[:20], unpack)
    except tarfile.TarError as error:
        raise HarnessError(f"Cannot read {path} as a tar archive.") from error
