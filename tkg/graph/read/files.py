"""Opening text files."""

from collections.abc import Iterator
from pathlib import Path

from tkg.errors import HarnessError


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise HarnessError(f"{path}, line {line}: not UTF-8 text. Save it as UTF-8.") from error
    except OSError as error:
        raise HarnessError(f"Cannot read {path}: {error.strerror}.") from error


def tab_separated(path: Path, width: int) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows of a published file that has no header and no quoting."""
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip():
            cells = [" ".join(cell.split()) for cell in line.split("\t")]
            if len(cells) != width:
                raise HarnessError(f"{path}, line {number}: expected {width} tab-separated cells.")
            yield number, cells
