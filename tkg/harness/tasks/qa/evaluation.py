"""The questions of a run, and a system's records for them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from tkg.benchmarks.arrow import load_table
from tkg.benchmarks.storage import Card, StoredBenchmark
from tkg.core.cache import digest
from tkg.core.examples import Example, Prediction, Question
from tkg.core.protocols import Answerer
from tkg.graph.answer_types import expected_by
from tkg.graph.graph import Graph
from tkg.graph.resolver import named_in, reading
from tkg.harness.tasks.given_predictions import MISSING, Given, read_predictions
from tkg.harness.tasks.protocols import Selection, Training, Yardstick
from tkg.harness.tasks.qa.asking import predict_each
from tkg.harness.tasks.qa.benchmarks import training_on
from tkg.harness.tasks.qa.records import answer_id, make_record
from tkg.harness.tasks.qa.shortcuts import Shortcut, shortcuts_for
from tkg.harness.values.entry import Entry
from tkg.harness.values.outcome import Outcome, Record

EXPORTED_COLUMNS = ["id", "question", "answers", "answer_keys", "answer_kinds", "slices"]


@dataclass(frozen=True)
class QuestionEvaluation:
    name: str
    benchmark: StoredBenchmark
    selection: Selection

    @property
    def card(self) -> Card:
        return self.benchmark.card

    @property
    def notes(self) -> list[str]:
        tuned = "Trained systems choose their best epoch on these same questions."
        return self.card.notes + [tuned] * (self.selection.split != "test")

    @property
    def size(self) -> int:
        return self.card.sizes[self.selection.split]

    @property
    def training(self) -> Training:
        return training_on(self.benchmark)

    @property
    def yardsticks(self) -> dict[str, Yardstick]:
        return {
            name: Yardstick(note, partial(self._run_shortcut, shortcut))
            for name, (note, shortcut) in shortcuts_for(self.card).items()
        }

    @cached_property
    def examples(self) -> list[Example]:
        return _sample(self.benchmark.splits[self.selection.split], self.selection.limit)

    def predict(self, system: Answerer, entry: Entry) -> Outcome:
        examples = self._subset if entry.spec.uses_llm else self.examples
        # The one place where questions are handed over: no gold field goes with them.
        questions = [
            Question(example.text, example.links if entry.gets_gold_links else None)
            for example in examples
        ]
        began = time.perf_counter()
        predictions = predict_each(system, questions)
        seconds = time.perf_counter() - began
        return Outcome.of(self._records(examples, predictions), seconds)

    def read_predictions(self, path: Path) -> Outcome:
        texts = {e.id: e.text for e in self.benchmark.splits[self.selection.split]}
        found = read_predictions(path, texts, self.card.fingerprint)
        given = [found.get(example.id, Given([], [], MISSING)) for example in self.examples]
        blanks = self._records(self.examples, [Prediction(error=each.error) for each in given])
        return Outcome.of(list(map(self._with_answers, blanks, given, strict=True)))

    def export(self) -> tuple[Graph, dict[str, Any]]:
        folder = self.benchmark.folder / "questions"
        splits = (split for split in ("train", "valid", "test") if self.card.sizes[split])
        return self.benchmark.graph, {
            split: load_table(folder / split).select(EXPORTED_COLUMNS) for split in splits
        }

    @cached_property
    def _subset(self) -> list[Example]:
        return _sample(self.examples, self.selection.settings.llm_subset)

    def _run_shortcut(self, shortcut: Shortcut) -> Outcome:
        return Outcome.of(self._records(self.examples, shortcut(self.benchmark, self.examples)))

    def _records(self, examples: Sequence[Example], predictions: list[Prediction]) -> list[Record]:
        in_subset = {example.id for example in self._subset}
        return [
            make_record(self.benchmark.graph, example, prediction, example.id in in_subset)
            for example, prediction in zip(examples, predictions, strict=True)
        ]

    def _with_answers(self, record: Record, given: Given) -> Record:
        """A text that stands for nothing keeps its rank, as a wrong answer."""
        graph, question = self.benchmark.graph, record["question"]
        about = expected_by(question), named_in(graph, question)
        answers = ((text, reading(graph, text, *about)) for text in given.answers)
        ids = [f"unknown:{text}" if a is None else answer_id(graph, a) for text, a in answers]
        return record | {"answers": given.answers, "answer_ids": ids}


def _sample(examples: list[Example], size: int | None) -> list[Example]:
    """A fixed sample that is spread over the file, and lies inside every larger one."""
    if not size:
        return examples
    chosen = {e.id for e in sorted(examples, key=lambda example: digest(example.id))[:size]}
    return [example for example in examples if example.id in chosen]
