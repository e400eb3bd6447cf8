"""Opening a user's text file."""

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
