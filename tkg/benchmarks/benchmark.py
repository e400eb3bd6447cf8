"""A graph with its questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tkg.core.examples import Example
from tkg.graph.graph import Graph

PRACTICE = "practice"  # the split that stands in for missing training questions


class Figure(NamedTuple):
    name: str
    ours: str
    published: str


@dataclass(frozen=True)
class Benchmark:
    graph: Graph
    splits: Mapping[str, Sequence[Example]]  # train, valid and test; any may be empty
    version: int = 1
    figures: list[Figure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
