"""What the tools work on. The harness, which fits and caches models, hands it over."""

from typing import Any, Protocol

from tkg.core.protocols import Answerer
from tkg.graph.graph import Graph


class Workspace(Protocol):
    @property
    def graph(self) -> Graph: ...

    def answerer(self, system: str) -> Answerer: ...

    def forecast(
        self, system: str, subject: str, relation: str, at: str, inverse: bool
    ) -> dict[str, Any]:
        """As `harness forecast --json` prints it."""
