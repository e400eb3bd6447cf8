"""Language models as answerers: zero-shot, or given retrieved facts in time order."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from tkg import prompts
from tkg.baselines.qa.llm_settings import RagSettings
from tkg.core.cache import digest
from tkg.core.examples import Example, Prediction, Question
from tkg.core.protocols import Answerer
from tkg.graph.answer_types import expected_by
from tkg.graph.graph import Graph
from tkg.llm.client import Llm
from tkg.llm.messages import Reply
from tkg.llm.reading.answers import read_answers
from tkg.llm.settings import LlmSettings
from tkg.retrievers.evidence import FocusedRetriever, Retriever

_FORMS = {"count": "the number", "duration": "the length of time", "boolean": "yes or no"}


def _asked(question: Question) -> dict[str, str]:
    form = _FORMS.get(expected_by(question.text).type or "", "the name or date")
    # "Was A or B first?" opens like a question of yes or no.
    is_choice = form == "yes or no" and " or " in question.text
    return {"question": question.text, "form": "the answer" if is_choice else form}


class ZeroShotLlm:
    def __init__(self, settings: LlmSettings, graph: Graph, seed: int = 0) -> None:
        self.settings, self.graph, self.seed = settings.resolved(), graph, seed
        self.helpers: dict[str, Answerer] = {}

    @cached_property
    def llm(self) -> Llm:
        return self.settings.connect()

    def fit(self, train: Sequence[Example], valid: Sequence[Example]) -> None:
        """Zero-shot: there is nothing to learn, save or load."""

    def save(self, folder: Path) -> None: ...

    def load(self, folder: Path) -> None: ...

    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        texts = [prompts.render("qa_zero", **_asked(question)) for question in questions]
        return list(map(self.read, questions, texts, self.llm.complete(texts), strict=True))

    def read(self, question: Question, prompt: str, reply: Reply) -> Prediction:
        answers = read_answers(self.graph, question.text, reply.text)
        details = {"prompt": prompt} | reply.details()
        return Prediction(answers, is_set=True, error=reply.error, details=details)


class RagLlm(ZeroShotLlm):
    settings: RagSettings

    @cached_property
    def retriever(self) -> Retriever:
        # These two bring in torch, which zero-shot may not need.
        if self.settings.retriever == "subgraph":
            from tkg.retrievers.linked_subgraph import LinkedSubgraph

            return LinkedSubgraph(self.settings, self.graph, self.seed)
        if self.settings.retriever == "dense":
            from tkg.retrievers.dense import DenseRetriever

            return DenseRetriever(self.graph, self.settings.recogniser.encoder)
        return FocusedRetriever(lambda questions: self.helpers["planner"].predict(questions))

    def fit(self, train: Sequence[Example], valid: Sequence[Example]) -> None:
        self.retriever.fit(train)

    def save(self, folder: Path) -> None:
        self.retriever.save(folder)

    def load(self, folder: Path) -> None:
        self.retriever.load(folder)

    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        found = self.retriever.retrieve(questions)

        def prompt_with(i: int, count: int) -> str:
            facts = sorted(found[i].by_relevance[:count])
            if self.settings.order == "shuffled":
                facts.sort(key=lambda fact: digest(self.seed, questions[i].text, fact))
            lines = "\n".join(str(self.graph.fact(fact)) for fact in facts)
            return prompts.render("qa_rag", facts=lines, **_asked(questions[i]))

        sizes = [len(each.by_relevance) for each in found]
        done = self.llm.complete_within_budget(sizes, prompt_with, self.settings.token_budget)
        predictions = []
        for question, each, (count, prompt, reply) in zip(questions, found, done, strict=True):
            prediction = self.read(question, prompt, reply)
            prediction.links = each.links
            prediction.evidence = prediction.retrieved = sorted(each.by_relevance[:count])
            prediction.details["facts_dropped"] = each.size - count
            predictions.append(prediction)
        return predictions
