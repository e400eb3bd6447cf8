"""The chronological subgraph as a LangChain retriever."""

from langchain_core.callbacks import CallbackManagerForRetrieverRun
from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever

from tkg.core.examples import Question
from tkg.retrievers.linker import Linker
from tkg.retrievers.subgraph import extract


class SubgraphRetriever(BaseRetriever):
    """One document per fact, in time order. `metadata["central"]` marks the central fact."""

    linker: Linker

    def _get_relevant_documents(
        self, query: str, *, run_manager: CallbackManagerForRetrieverRun
    ) -> list[Document]:
        graph = self.linker.graph
        [linked] = self.linker.link([Question(query)])
        subgraph = extract(graph, linked, self.linker.settings.max_facts)
        return [
            Document(
                str(graph.fact(fact)),
                metadata=graph.fact(fact).as_json() | {"central": fact == subgraph.central},
            )
            for fact in subgraph.timeline()
        ]
