"""Errors whose message is meant for the user, and is shown without a traceback."""

import pkgutil
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

_PYTHON = (
    "<",
    str(Path(traceback.__file__).with_name("importlib")),
    pkgutil.__file__,
)  # its importer


class HarnessError(Exception):
    """Bad input, or a resource that cannot be had."""


class DataUnavailableError(HarnessError):
    """A registered data set can be neither found nor downloaded."""


class SystemFailedError(HarnessError):
    """A system's own code raised an exception."""


@contextmanager
def as_failure(context: str = "") -> Iterator[None]:
    """Around a system's code, which may raise anything. The message says what, and where."""
    try:
        yield
    except HarnessError:
        raise
    except (Exception, SystemExit) as error:
        frames = [
            f
            for f in traceback.extract_tb(error.__traceback__)
            if not f.filename.startswith(_PYTHON)
        ]
        where = f"{frames[-1].filename}, line {frames[-1].lineno}"
        message = f"{context} {type(error).__name__}: {error} ({where})"
        raise SystemFailedError(message.strip()) from error


def unknown(kind: str, name: str, known: Iterable[str]) -> HarnessError:
    choices = sorted(known)
    close = get_close_matches(name, choices, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return HarnessError(f"Unknown {kind} {name!r}.{hint} Choose from: {', '.join(choices)}.")
