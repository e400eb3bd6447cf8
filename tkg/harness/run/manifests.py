"""Opens the JSON file that describes a stored folder."""

from pathlib import Path
from typing import Protocol, Self

from pydantic import ValidationError

from tkg.errors import HarnessError


class Versioned(Protocol):
    @property
    def format(self) -> int: ...

    @classmethod
    def model_validate_json(cls, json_data: bytes) -> Self: ...


def read_manifest[M: Versioned](kind: type[M], file: Path, newest: int, otherwise: str) -> M:
    """`otherwise` says what the folder is without a valid file, such as "no saved model"."""
    folder = file.parent
    try:
        manifest = kind.model_validate_json(file.read_bytes())
    except (OSError, ValidationError) as error:
        raise HarnessError(f"{folder} is {otherwise}: it has no valid {file.name}.") from error
    if manifest.format > newest:
        raise HarnessError(f"{folder} was written by a newer version of tkg-harness. Upgrade.")
    return manifest
