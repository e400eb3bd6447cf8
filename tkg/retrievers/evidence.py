"""What a retriever of facts gives, and the retriever that follows a planner."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from tkg.core.examples import Example, Links, Prediction, Question


class Evidence(NamedTuple):
    by_relevance: list[int]  # fact ids, most relevant first
    size: int  # before the retriever itself dropped any
    links: Links | None = None


class Retriever(ABC):
    @abstractmethod
    def retrieve(self, questions: Sequence[Question]) -> list[Evidence]: ...

    def fit(self, train: Sequence[Example]) -> None:  # noqa: B027
        """Only a retriever that learns needs this, and the next two."""

    def save(self, folder: Path) -> None: ...  # noqa: B027

    def load(self, folder: Path) -> None: ...  # noqa: B027


class FocusedRetriever(Retriever):
    """The facts that fix the question's time, and those that hold then, by the likeliest plans."""

    def __init__(self, plan: Callable[[Sequence[Question]], list[Prediction]]) -> None:
        self._plan = plan

    def retrieve(self, questions: Sequence[Question]) -> list[Evidence]:
        return [Evidence(p.considered, len(p.considered), p.links) for p in self._plan(questions)]
