"""Suites, systems and language models, as YAML files that ship with the package."""

from pathlib import Path
from typing import Any

import yaml

from tkg.errors import HarnessError

_ROOT = Path(__file__).parent


def shipped(kind: str) -> dict[str, Path]:
    """The files of one kind (`suites`, `systems` or `models`), by name."""
    return {path.stem: path for path in sorted((_ROOT / kind).glob("*.yaml"))}


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = yaml.safe_load(path.read_bytes())
    except (OSError, yaml.YAMLError) as error:
        raise HarnessError(f"Cannot read {path}: {error}") from error
    if not isinstance(content, dict):
        raise HarnessError(f"{path} must hold a YAML mapping of names to values.")
    return content
