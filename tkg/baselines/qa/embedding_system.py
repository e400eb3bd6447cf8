"""Trains and runs a `GraphModel` as an `Answerer`."""

import random
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from tkg.baselines.qa import inputs, sentence_models
from tkg.baselines.qa.settings import EmbeddingModelSettings
from tkg.baselines.qa.tcomplex import TComplEx
from tkg.baselines.qa.tempoqr import TempoQR
from tkg.baselines.qa.vocabulary import Vocabulary
from tkg.core.cache import cached_folder, digest
from tkg.core.code_keys import code_digest
from tkg.core.examples import Example, Prediction, Question
from tkg.core.metrics import first_gold_rank
from tkg.core.nn.encoder import pad
from tkg.core.nn.hardware import device
from tkg.core.nn.training import batches_by_length, load_weights, save_weights, train
from tkg.core.top_k import top_k
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.retrievers.linker import Linker
from tkg.retrievers.mentions import Linked, annotate

ANSWERS_KEPT = 100  # a gold answer ranked lower would add under 0.01 to its reciprocal rank

_WEIGHTS = "model.safetensors"
_EPOCH_STEPS = 20  # at least: a few questions are repeated, or training would end as it begins


class EmbeddingSystem:
    name: str
    model_class: Any

    def __init__(self, settings: EmbeddingModelSettings, graph: Graph, seed: int = 0) -> None:
        self.settings, self.graph, self.seed = settings, graph, seed
        self.vocabulary = Vocabulary(graph)
        self.linker = Linker(settings, graph, seed)

    def fit(self, train_set: Sequence[Example], valid: Sequence[Example]) -> None:
        self.linker.fit(train_set)
        if (most := self.settings.max_questions) and len(train_set) > most:
            rng = random.Random(self.seed)
            train_set, valid = (
                rng.sample(train_set, most),
                rng.sample(valid, min(len(valid), most // 8)),
            )
        embeddings = self._trained_embeddings()
        torch.manual_seed(self.seed)
        self.model = self.make_model(embeddings).to(device())
        gold = [[i for a in e.answers for i in self.vocabulary.ids(a)] for e in train_set]
        examples = [example for example, ids in zip(train_set, gold, strict=True) if ids]
        gold = [ids for ids in gold if ids]
        if not examples:
            raise HarnessError("No training question has an answer that is in the graph.")
        encoded = self.encode([annotate(self.graph, example) for example in examples])
        held_out = self.encode(self.linker.link([self._as_question(e) for e in valid]))

        schedule = self.settings.schedule
        order = list(range(len(examples))) * ceil(
            _EPOCH_STEPS * schedule.batch_size / len(examples)
        )

        def loss_of(batch: list[int]) -> Tensor:
            rows = [order[i] for i in batch]
            return self.loss(*([column[i] for i in rows] for column in (encoded, gold, examples)))

        def hits_at_1() -> float:
            pairs = zip(self._predict(held_out, 1), valid, strict=True)
            return sum(first_gold_rank(p.answers, e.answers) == 1 for p, e in pairs) / len(valid)

        lengths = [len(encoded[i].tokens) for i in order]
        validate = hits_at_1 if valid else None
        train(f"Training {self.name}", self.model, schedule, lengths, loss_of, validate)

    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        return self._predict(self.encode(self.linker.link(questions)), ANSWERS_KEPT)

    def save(self, folder: Path) -> None:
        self.linker.save(folder)
        save_weights(self.model, folder / _WEIGHTS)

    def load(self, folder: Path) -> None:
        self.linker.load(folder)
        self.model = self.make_model(self._blank_embeddings()).to(device())
        load_weights(self.model, folder / _WEIGHTS)

    def make_model(self, embeddings: TComplEx) -> Any:
        return self.model_class(self.settings, embeddings)

    def encode(self, questions: Sequence[Linked]) -> Sequence[Any]:
        encoded = inputs.encode(self.graph, self.vocabulary, self.settings.encoder, questions)
        self.model.encoder.prepare([question.tokens for question in encoded])
        return encoded

    def loss(self, batch: list[Any], gold: list[Any], examples: list[Any]) -> Tensor:
        return answer_loss(self.model(batch), gold)

    def predict_batch(self, batch: list[Any], most: int) -> list[Prediction]:
        # Of these models, only TempoQR looks facts up.
        looks_up = isinstance(self.model, TempoQR)
        return [
            Prediction(answers, question.scope_facts * looks_up, links=question.linked.links)
            for question, answers in zip(batch, self.ranked(self.model(batch), most), strict=True)
        ]

    def ranked(self, logits: Tensor, most: int) -> list[list[Any]]:
        if logits.isnan().any():
            raise HarnessError(f"{self.name} gave a score that is not a number.")
        rankings = (top_k(scores, most) for scores in logits.cpu().numpy())
        return [list(map(self.vocabulary.answer, best)) for best in rankings]

    @torch.no_grad()
    def _predict(self, encoded: Sequence[Any], most: int) -> list[Prediction]:
        found: dict[int, Prediction] = {}
        for batch in batches_by_length([len(question.tokens) for question in encoded], 128):
            # In float32: bfloat16 would round different scores to ties.
            predictions = self.predict_batch([encoded[i] for i in batch], most)
            found.update(zip(batch, predictions, strict=True))
        return [found[i] for i in range(len(encoded))]

    def _as_question(self, example: Example) -> Question:
        return Question(example.text, example.links if self.settings.linking == "gold" else None)

    def _blank_embeddings(self) -> TComplEx:
        return TComplEx(self.settings.embeddings, self.vocabulary, len(self.graph.relations))

    def _trained_embeddings(self) -> TComplEx:
        """They depend on the graph alone, so systems share them through the cache."""

        def build(folder: Path) -> None:
            torch.manual_seed(self.seed)
            fresh = self._blank_embeddings()
            fresh.fit(self.graph, self.vocabulary)
            save_weights(fresh, folder / _WEIGHTS)

        settings = self.settings.embeddings.model_dump(mode="json")
        code = code_digest(TComplEx.__module__)
        key = digest(settings, self.graph.fingerprint, self.seed, code)
        embeddings = self._blank_embeddings()
        load_weights(embeddings, cached_folder("embeddings", key, build) / _WEIGHTS)
        return embeddings


class TempoQRSystem(EmbeddingSystem):
    name, model_class = "TempoQR", TempoQR


class LanguageModelSystem(EmbeddingSystem):
    name, model_class = "the language model", sentence_models.LanguageModel


class EmbedKGQASystem(EmbeddingSystem):
    name, model_class = "EmbedKGQA", sentence_models.EmbedKGQA


class CronKGQASystem(EmbeddingSystem):
    name, model_class = "CronKGQA", sentence_models.CronKGQA


class MultiQASystem(EmbeddingSystem):
    name, model_class = "MultiQA", sentence_models.MultiQA


def answer_loss(logits: Tensor, gold: list[list[int]]) -> Tensor:
    """Cross-entropy, where any gold answer counts."""
    ids = pad(gold)
    chosen = logits.gather(1, ids.clamp(min=0)).masked_fill(ids < 0, -torch.inf)
    return (logits.logsumexp(1) - chosen.logsumexp(1)).mean()
