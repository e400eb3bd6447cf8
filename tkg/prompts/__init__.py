"""Prompt templates. A value is inserted as it is, and never read as a template itself."""

from functools import cache
from pathlib import Path


@cache
def template(name: str) -> str:
    return (Path(__file__).parent / f"{name}.txt").read_text(encoding="utf-8").rstrip("\n")


def render(name: str, **values: str) -> str:
    return template(name).format(**values)
