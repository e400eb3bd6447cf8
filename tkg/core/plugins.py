"""Other people's code: offered as an entry point, or named as `module:name` or `file.py:name`."""

import sys
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from tkg.errors import HarnessError, as_failure, unknown


def is_reference(name: str) -> bool:
    module, _, attribute = name.rpartition(":")
    return attribute.isidentifier() and (
        module.endswith(".py") or all(map(str.isidentifier, module.split(".")))
    )


def offered(group: str) -> list[str]:
    return sorted(entry_points(group=group).names)


def importable(reference: str) -> str:
    """As `module:name`, with the file's folder, or else the current one, open to imports."""
    module, _, attribute = reference.rpartition(":")
    file = Path(module).expanduser() if module.endswith(".py") else None
    if file and not file.is_file():
        raise HarnessError(f"There is no file {file}.")
    folder = str((file.parent if file else Path()).resolve())
    if folder not in sys.path:
        sys.path.append(folder)  # last, so that a user's file hides no library
    if file:
        with as_failure(f"{file} cannot be loaded."):
            found = getattr(import_module(file.stem), "__file__", None)
        if not (found and file.samefile(found)):
            raise HarnessError(f"Another module is called {file.stem} too. Rename {file}.")
    return f"{file.stem if file else module}:{attribute}"


def load(group: str, kind: str, name: str) -> Any:
    with as_failure(f"The {kind} {name} cannot be loaded."):
        for point in entry_points(group=group, name=name):
            return point.load()
        if is_reference(name):
            return resolve_name(importable(name))
    raise unknown(kind, name, offered(group))


def absolute(reference: str, folder: Path) -> str:
    """A reference to a file in a folder, made to hold from anywhere. Others stay as they are."""
    module, _, attribute = reference.rpartition(":")
    file = folder / (module if module.endswith(".py") else f"{module}.py")
    return (
        f"{file.resolve()}:{attribute}" if is_reference(reference) and file.is_file() else reference
    )
