"""Finds the official copy of MultiTQ or CronQuestions, or says how to get it."""

import os
import zipfile
from pathlib import Path

from tkg.benchmarks import cronquestions, multitq
from tkg.benchmarks.downloads import download
from tkg.core.cache import cache_root, cached_folder
from tkg.errors import DataUnavailableError

# Pinned by commit. No checksum is published, so `OFFICIAL_SIZES` is checked instead.
MULTITQ_URL = "https://github.com/czy1999/MultiTQ/raw/94ad61c/data/Dataset.zip"
OFFICIAL_SIZES = {"multitq": 54_584, "cronquestions": 30_000}  # test questions

_FILES = {"multitq": multitq.FILES, "cronquestions": cronquestions.FILES}
_WHERE = {
    "multitq": f"Download {MULTITQ_URL}",
    "cronquestions": (
        "Download data_v2.zip from "
        "https://drive.google.com/file/d/1fe7-x7ChszqzczKncoZcpwmWc1PBq1_0 (linked from "
        "https://github.com/apoorvumang/CronKGQA)"
    ),
}


def layout_root(folder: Path, files: tuple[str, ...]) -> Path | None:
    """The folder that holds these files: this one, or one that an archive put inside it."""
    for pattern in (".", "*", "*/*"):
        for root in [folder] if pattern == "." else sorted(folder.glob(pattern)):
            if all((root / file).is_file() for file in files):
                return root
    return None


def official_copy(name: str) -> Path:
    home = cache_root() / "downloads" / name
    local = os.environ.get("HARNESS_DATA")
    for folder in [Path(local).expanduser() / name, home] if local else [home]:
        if root := layout_root(folder, _FILES[name]):
            return root
    advice = f"{_WHERE[name]}, and unpack it in {home}, or anywhere and pass that with --data."
    if name != "multitq":
        raise DataUnavailableError(f"{name} cannot be downloaded automatically. {advice}")
    try:
        root = layout_root(cached_folder("downloads", name, _unpack_multitq), _FILES[name])
    except (DataUnavailableError, zipfile.BadZipFile) as error:
        raise DataUnavailableError(f"{error} {advice}") from error
    if root is None:
        raise DataUnavailableError(f"{home} is not in MultiTQ's layout. {advice}")
    return root


def _unpack_multitq(folder: Path) -> None:
    archive = folder / "Dataset.zip"
    download("multitq", MULTITQ_URL, None, archive)
    with zipfile.ZipFile(archive) as unpacked:  # which checks each file's CRC
        unpacked.extractall(folder, [n for n in unpacked.namelist() if n.endswith(multitq.FILES)])
    archive.unlink()
