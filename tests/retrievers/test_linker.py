import pytest

from tkg.core.examples import Question
from tkg.retrievers.langchain import SubgraphRetriever
from tkg.retrievers.linker import Linker
from tkg.retrievers.settings import RetrievalSettings


@pytest.fixture(scope="module")
def linker(sample_benchmark):
    linker = Linker(RetrievalSettings(), sample_benchmark.graph)
    linker.fit(sample_benchmark.splits["train"])
    return linker


def test_it_recognises_held_out_questions(linker, sample_benchmark):
    examples = sample_benchmark.splits["valid"]
    pairs = list(zip(linker.link([Question(e.text) for e in examples]), examples, strict=True))
    entities = sum(set(q.links.entities) == set(e.links.entities) for q, e in pairs)
    relations = sum(q.links.asked == e.links.asked for q, e in pairs)
    assert entities / len(pairs) > 0.95
    assert relations / len(pairs) > 0.8


@pytest.mark.parametrize("name", ["José Mourinho", "jose mourinho", "Jose Murinho"])
def test_accents_case_and_typos(linker, name):
    [linked] = linker.link([Question(f"Which team did {name} coach during the Iraq War?")])
    found = [linker.graph.labels[entity] for entity in linked.links.entities]
    assert found == ["José Mourinho", "Iraq War"]


def test_as_a_langchain_retriever(linker):
    question = "Who coached FC Barcelona when Lionel Messi joined that team?"
    facts = [document.metadata for document in SubgraphRetriever(linker=linker).invoke(question)]
    assert [fact["start"] for fact in facts] == sorted(fact["start"] for fact in facts)
    central = [(fact["subject"], fact["object"]) for fact in facts if fact["central"]]
    assert central == [("Lionel Messi", "FC Barcelona")]
