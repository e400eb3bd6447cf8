"""Suites, systems and language models, as YAML files that ship with the package."""

from pathlib import Path
from typing import Any

import yaml

from tkg.errors import HarnessError

_ROOT = Path(__file__).parent


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """Of a key that stands twice, the last would win in silence."""
        keys = [key.value for key, _ in node.value]
        if twice := [key for key in keys if keys.count(key) > 1]:
            raise yaml.YAMLError(
                f"{twice[0]!r} is given twice, from line {node.start_mark.line + 1} on."
            )
        return super().construct_mapping(node, deep)


def shipped(kind: str) -> dict[str, Path]:
    """The files of one kind (`suites`, `systems` or `models`), by name."""
    return {path.stem: path for path in sorted((_ROOT / kind).glob("*.yaml"))}


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = yaml.load(path.read_bytes(), _Loader)
    except (OSError, yaml.YAMLError) as error:
        raise HarnessError(f"Cannot read {path}: {error}") from error
    if not isinstance(content, dict):
        raise HarnessError(f"{path} must hold a YAML mapping of names to values.")
    return content
