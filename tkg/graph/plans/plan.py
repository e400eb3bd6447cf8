"""The plan language: what a question asks of a graph, by entity and relation id."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tkg.graph.graph import Graph
from tkg.graph.times import Period, Precision, Time
from tkg.graph.values import Value

Answer = int | Time | Value  # an int is an entity id
Edge = Literal["whole", "start", "end"]
Pick = Literal["all", "first", "last"]
Target = Literal["subject", "object", "start", "end"]


@dataclass(frozen=True, slots=True)
class When:
    """Keep the facts that hold at some time during, before or after an anchor.

    The anchor is a period, or the facts of a sub-plan, which are then never answers themselves.
    `edge` narrows it to its start or its end, and `unit` widens it to whole months or years.
    """

    relation: Literal["during", "before", "after"]
    anchor: Period | Plan
    edge: Edge = "whole"
    unit: Precision | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    """Look facts up, constrain their time, pick among them, and read the answer off them.

    An entity slot is an id, a sub-plan whose answers fill it (a hop), or None for any entity.
    `first` keeps the facts that start earliest, and `last` those that end latest.
    """

    subject: int | Plan | None
    relation: int
    object: int | Plan | None
    answer: Target
    when: When | None = None
    pick: Pick = "all"

    def walk(self) -> Iterator[Plan]:
        """This plan and every plan inside it."""
        yield self
        for part in (self.subject, self.object, self.when and self.when.anchor):
            if isinstance(part, Plan):
                yield from part.walk()

    @property
    def entities(self) -> list[int]:
        """The entities that the plan names."""
        slots = (slot for plan in self.walk() for slot in (plan.subject, plan.object))
        return list(dict.fromkeys(slot for slot in slots if isinstance(slot, int)))


def label(graph: Graph, answer: Answer) -> str:
    return graph.labels[answer] if isinstance(answer, int | np.integer) else str(answer)


def type_of(answer: Answer) -> str:
    if isinstance(answer, Value):
        return answer.type
    return "time" if isinstance(answer, Time) else "entity"


def key_of(graph: Graph, answer: Answer) -> str:
    """With its type, this tells an answer from every other."""
    return graph.keys[answer] if isinstance(answer, int | np.integer) else str(answer)
