"""Errors whose message is meant for the user, and is shown without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class HarnessError(Exception):
    """Bad input, or a resource that cannot be had."""


class DataUnavailableError(HarnessError):
    """A registered data set can be neither found nor downloaded."""


def unknown(kind: str, name: str, known: Iterable[str]) -> HarnessError:
    choices = sorted(known)
    close = get_close_matches(name, choices, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return HarnessError(f"Unknown {kind} {name!r}.{hint} Choose from: {', '.join(choices)}.")
