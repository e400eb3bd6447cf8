"""What the runner needs of a system."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

from tkg.core.examples import Example, Prediction, Question
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time

Linking = Literal["predicted", "gold"]


class Config(BaseModel):
    """A typed configuration, in which a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Settings(Config):
    """A system's configuration. With the data and the seed, it decides the predictions."""

    def resolved(self) -> Self:
        """These settings with what lies outside them filled in, such as a server's model."""
        return self

    def identity(self) -> dict[str, Any]:
        """The settings that can change a prediction."""
        return self.model_dump(mode="json")

    def labels(self) -> list[str]:
        """What a reader must know to tell this entry from others of the same system."""
        return []

    def helpers(self) -> list[str]:
        """Other answerers that the system calls. They are fitted, and set as its `helpers`."""
        return []

    def pretrained(self) -> list[str]:
        """The Hugging Face models that the system loads, by name or folder."""
        return sorted(set(_encoders(self.model_dump())))

    def notes(self) -> list[str]:
        """Caveats that belong beside the scores."""
        return []


def _encoders(settings: dict[str, Any]) -> Iterator[str]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _encoders(value)
        elif key == "encoder" and isinstance(value, str):
            yield value


class Storable(Protocol):
    def save(self, folder: Path) -> None: ...

    def load(self, folder: Path) -> None: ...


class Answerer(Storable, Protocol):
    """Constructed as `System(settings, graph, seed)`."""

    def fit(self, train: Sequence[Example], valid: Sequence[Example]) -> None: ...

    def predict(self, questions: Sequence[Question]) -> list[Prediction]: ...


class Forecaster(Storable, Protocol):
    """Constructed as `System(settings, seed)`. Every graph given is cut by `Graph.before`.

    Its facts are events, each one day, month or year long. Entity and relation ids are the same
    in every graph that one model is given.
    """

    def fit(self, history: Graph, valid_from: Time) -> None:
        """Learn from the facts before `valid_from`, and validate on the rest."""

    def score(self, history: Graph, queries: Ints, at: Time) -> NDArray[np.floating]:
        """Score every entity for each query; shape: (queries, entities). −inf is no score.

        A query is an entity and a relation. Relation `r + len(history.relations)` is the inverse
        of `r`, and asks for the subject.
        """

    def evidence(self, history: Graph, query: Ints, at: Time, answer: int) -> list[int]:
        """The ids of the past facts behind an answer."""


class ReasoningPath(NamedTuple):
    facts: tuple[int, ...]  # from the query's entity to the answer
    figures: dict[str, float]  # what the system makes of the path


class FindsPaths(ABC):
    """A forecaster whose evidence is chains of facts."""

    @abstractmethod
    def paths(
        self, history: Graph, query: Ints, at: Time, answers: Sequence[int]
    ) -> list[list[ReasoningPath]]:
        """For each answer, its paths, best first."""

    def evidence(self, history: Graph, query: Ints, at: Time, answer: int) -> list[int]:
        [paths] = self.paths(history, query, at, [answer])
        return sorted({fact for path in paths for fact in path.facts})


@runtime_checkable
class KeepsDetails(Protocol):
    def details(self, query: Ints, at: Time) -> dict[str, Any]:
        """What to store of a query that was just scored: `prompt`, `reply`, `error`, ..."""
