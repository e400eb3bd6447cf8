"""Trains and runs PATKGQA as an `Answerer`, with TempoQR's data, budget and loop."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tkg.baselines.qa import inputs
from tkg.baselines.qa.embedding_system import EmbeddingSystem, answer_loss
from tkg.baselines.qa.patkgqa.candidates import Candidates, candidates_of
from tkg.baselines.qa.patkgqa.model import QUESTION_TYPES, Patkgqa, PatternInput, PatternModel
from tkg.baselines.qa.settings import PatkgqaSettings
from tkg.core.examples import Example, Prediction
from tkg.core.nn.encoder import tokenise
from tkg.core.nn.hardware import device
from tkg.graph.graph import Mask, among
from tkg.graph.times import Time
from tkg.retrievers.mentions import Linked
from tkg.retrievers.subgraph import extract

_UNLABELLED = -100


class PatkgqaSystem(EmbeddingSystem):
    name = "PATKGQA"
    model_class: type[PatternModel] = Patkgqa
    settings: PatkgqaSettings

    def encode(self, questions: Sequence[Linked]) -> list[PatternInput]:
        graph, vocabulary, settings = self.graph, self.vocabulary, self.settings
        plain = inputs.encode(graph, vocabulary, settings.encoder, questions)
        subgraphs = [extract(graph, question, settings.max_facts) for question in questions]
        central = ["" if s.central is None else str(graph.fact(s.central)) for s in subgraphs]
        central_tokens = [tokens.ids for tokens in tokenise(settings.encoder, central)]
        self.model.base.encoder.prepare([question.tokens for question in plain])
        if settings.timeline:
            self.model.base.encoder.prepare(central_tokens)
        return [
            PatternInput(
                **vars(question),
                subgraph=subgraph,
                candidates=candidates_of(graph, vocabulary, subgraph, question.entities),
                central_tokens=tokens,
            )
            for question, subgraph, tokens in zip(plain, subgraphs, central_tokens, strict=True)
        ]

    def loss(
        self, batch: list[PatternInput], gold: list[list[int]], examples: list[Example]
    ) -> Tensor:
        output = self.model(batch)
        loss = answer_loss(output.logits, gold)  # eq. 8
        if self.settings.types:
            answer_types = [int(isinstance(example.answers[0], Time)) for example in examples]
            loss = loss + _label_loss(output.answer_type, answer_types)
            loss = loss + _label_loss(output.question_type, list(map(_question_type, examples)))
        if self.settings.timeline:
            distances = map(self._gold_distance, batch, gold, examples, strict=True)
            wanted = torch.tensor(list(distances), device=device())
            known = ~wanted.isnan()
            loss = loss + (output.distance[known] - wanted[known]).square().sum() / len(batch)
        return loss

    def gold_candidates(self, candidates: Candidates, gold: list[int], example: Example) -> Mask:
        return among(candidates.answer, gold)

    def _gold_distance(self, question: PatternInput, gold: list[int], example: Example) -> float:
        """Dis(e, f) of the nearest gold candidate, or NaN where the subgraph has none."""
        candidates = question.candidates
        distances = candidates.distance[self.gold_candidates(candidates, gold, example)]
        return float(distances[np.abs(distances).argmin()]) if len(distances) else np.nan

    def predict_batch(self, batch: list[PatternInput], most: int) -> list[Prediction]:
        output = self.model(batch)
        scores = output.candidate_scores.cpu().split([len(q.candidates.answer) for q in batch])
        predictions = []
        for i, answers in enumerate(self.ranked(output.logits, most)):
            question, subgraph = batch[i], batch[i].subgraph
            offering = question.candidates.answer == self.vocabulary.ids(answers[0])[0]
            best = question.candidates.fact[offering][scores[i].numpy()[offering].argsort()[-1:]]
            evidence = sorted({*subgraph.timeline(1), *best.tolist()})  # with the central fact
            details = {"timeline_distance": round(output.distance[i].item(), 2)}
            predictions.append(
                Prediction(
                    answers,
                    evidence,
                    links=question.linked.links,
                    retrieved=subgraph.timeline(),
                    details=details if self.settings.timeline else {},
                )
            )
        return predictions


def _label_loss(logits: Tensor, labels: list[int]) -> Tensor:
    wanted = torch.tensor(labels, device=device())
    return functional.cross_entropy(logits, wanted, reduction="sum") / len(labels)


def _question_type(example: Example) -> int:
    plan = example.plan
    if plan is None:
        return _UNLABELLED
    if plan.when and plan.when.relation != "during":
        return QUESTION_TYPES.index("before/after")
    return QUESTION_TYPES.index("multi-hop" if plan.pick == "all" else "first/last")
