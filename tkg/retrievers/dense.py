"""Facts whose wording is nearest in meaning to the question, by FAISS."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from tkg.core.cache import cached_folder, digest
from tkg.core.code_keys import code_digest
from tkg.core.examples import Example, Question
from tkg.core.nn.encoder import embed
from tkg.core.nn.revisions import revision
from tkg.core.top_k import top_k
from tkg.graph.dates import find_dates
from tkg.graph.graph import Graph, Ints
from tkg.retrievers.evidence import Evidence, Retriever
from tkg.retrievers.vector_index import vector_index

_TRIPLES = 40  # retrieved per question
_TIMES = 3  # kept of a triple that holds again and again
_FILE = "vectors.safetensors"


class DenseRetriever(Retriever):
    """A sentence encoder makes little of dates, so it embeds each triple once, without them."""

    def __init__(self, graph: Graph, encoder: str) -> None:
        self._graph, self._encoder = graph, encoder
        self._triples = np.unique(graph.columns[2:5].T, axis=0)

    def fit(self, train: Sequence[Example]) -> None:
        _ = self._index  # so that the time counts as fitting

    def retrieve(self, questions: Sequence[Question]) -> list[Evidence]:
        vectors = embed(self._encoder, [question.text for question in questions])
        _, nearest = self._index.search(vectors, min(_TRIPLES, len(self._triples)))
        found = []
        for question, triples in zip(questions, self._triples[nearest], strict=True):
            days = [date.time.first for date in find_dates(question.text)]
            facts = [fact for triple in triples for fact in self._facts_of(triple, days)]
            found.append(Evidence(facts, len(facts)))
        return found

    def _facts_of(self, triple: Ints, days: list[int]) -> list[int]:
        """Those nearest to the question's date; without one, the first and the last ones."""
        graph, (subject, relation, object_) = self._graph, triple.tolist()
        facts = graph.lookup("subject", subject, relation)
        facts = facts[graph.object[facts] == object_]
        place = np.arange(len(facts))
        distance = np.minimum(place, place[::-1])
        if days:
            distance = np.maximum(graph.start[facts] - days[0], days[0] - graph.end[facts])
        return facts[top_k(-distance, _TIMES)].tolist()

    @cached_property
    def _index(self) -> Any:
        model = self._encoder, revision(self._encoder)
        key = digest(self._graph.fingerprint, model, code_digest(__name__))
        vectors = load_file(cached_folder("vectors", key, self._embed) / _FILE)["triples"]
        return vector_index(vectors)

    def _embed(self, folder: Path) -> None:
        labels, relations = self._graph.labels, self._graph.relations
        texts = [f"{labels[s]}, {relations[r]}, {labels[o]}" for s, r, o in self._triples.tolist()]
        save_file({"triples": embed(self._encoder, texts).astype(np.float16)}, folder / _FILE)
