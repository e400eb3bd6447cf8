"""Language models as answerers: zero-shot, or given the question's subgraph in time order."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from tkg import prompts
from tkg.baselines.qa.llm_answers import read_answers
from tkg.baselines.qa.llm_settings import LlmSettings, RagSettings
from tkg.core.examples import Example, Prediction, Question
from tkg.graph.graph import Graph
from tkg.llm.budget import most_that_fit
from tkg.llm.client import Llm
from tkg.llm.replies import Reply
from tkg.retrievers.subgraph import Subgraph, extract


class ZeroShotLlm:
    def __init__(self, settings: LlmSettings, graph: Graph, seed: int = 0) -> None:
        self.settings, self.graph = settings.resolved(), graph

    @cached_property
    def llm(self) -> Llm:
        settings = self.settings
        assert settings.endpoint
        return Llm(settings.endpoint, settings.concurrency)

    def fit(self, train: Sequence[Example], valid: Sequence[Example]) -> None:
        """Zero-shot: there is nothing to learn, save or load."""

    def save(self, folder: Path) -> None: ...

    def load(self, folder: Path) -> None: ...

    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        texts = [prompts.render("qa_zero", question=question.text) for question in questions]
        return list(map(self.read, questions, texts, self.llm.complete(texts)))

    def read(self, question: Question, prompt: str, reply: Reply) -> Prediction:
        if reply.error:
            return Prediction(is_set=True, error=reply.error, details={"prompt": prompt})
        details = {
            "prompt": prompt,
            "reply": reply.text,
            "prompt_tokens": reply.prompt_tokens,
            "completion_tokens": reply.completion_tokens,
        }
        answers = read_answers(self.graph, question.text, reply.text)
        return Prediction(answers, is_set=True, details=details)


class RagLlm(ZeroShotLlm):
    settings: RagSettings

    def __init__(self, settings: RagSettings, graph: Graph, seed: int = 0) -> None:
        from tkg.retrievers.linker import Linker  # brings in torch, which zero-shot may not need

        super().__init__(settings, graph)
        self.linker = Linker(settings, graph, seed)

    def fit(self, train: Sequence[Example], valid: Sequence[Example]) -> None:
        self.linker.fit(train)

    def save(self, folder: Path) -> None:
        self.linker.save(folder)

    def load(self, folder: Path) -> None:
        self.linker.load(folder)

    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        linked = self.linker.link(questions)
        subgraphs = [extract(self.graph, each, self.settings.max_facts) for each in linked]
        kept = dict(enumerate(map(self._facts_that_fit, questions, subgraphs)))
        predictions: dict[int, Prediction] = {}
        while kept:
            texts = [self._prompt(questions[i], subgraphs[i], count) for i, count in kept.items()]
            again = {}
            for (i, count), text, reply in zip(
                kept.items(), texts, self.llm.complete(texts), strict=True
            ):
                if reply.overflow and count:  # the server's limit is lower than it said
                    again[i] = count // 2
                prediction = predictions[i] = self.read(questions[i], text, reply)
                prediction.links = linked[i].links
                prediction.evidence = prediction.retrieved = subgraphs[i].timeline(count)
                prediction.details["facts_dropped"] = subgraphs[i].size - count
            kept = again
        return [predictions[i] for i in range(len(questions))]

    def _prompt(self, question: Question, subgraph: Subgraph, count: int) -> str:
        facts = "\n".join(str(self.graph.fact(fact)) for fact in subgraph.timeline(count))
        return prompts.render("qa_rag", facts=facts, question=question.text)

    def _facts_that_fit(self, question: Question, subgraph: Subgraph) -> int:
        """The least relevant facts are dropped, and the question never."""

        def tokens_with(count: int) -> int:
            return self.llm.count_tokens(self._prompt(question, subgraph, count))

        return (
            most_that_fit(len(subgraph.by_relevance), tokens_with, self.llm.endpoint.prompt_budget)
            or 0
        )
