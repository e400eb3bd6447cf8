"""The paper's retriever: every fact around the entities that the recogniser finds."""

from collections.abc import Sequence
from pathlib import Path

from tkg.core.examples import Example, Question
from tkg.graph.graph import Graph
from tkg.retrievers.evidence import Evidence, Retriever
from tkg.retrievers.linker import Linker
from tkg.retrievers.settings import RetrievalSettings
from tkg.retrievers.subgraph import extract


class LinkedSubgraph(Retriever):
    def __init__(self, settings: RetrievalSettings, graph: Graph, seed: int) -> None:
        self._linker = Linker(settings, graph, seed)

    def fit(self, train: Sequence[Example]) -> None:
        self._linker.fit(train)

    def save(self, folder: Path) -> None:
        self._linker.save(folder)

    def load(self, folder: Path) -> None:
        self._linker.load(folder)

    def retrieve(self, questions: Sequence[Question]) -> list[Evidence]:
        found = []
        for linked in self._linker.link(questions):
            subgraph = extract(self._linker.graph, linked, self._linker.settings.max_facts)
            found.append(Evidence(subgraph.by_relevance.tolist(), subgraph.size, linked.links))
        return found
