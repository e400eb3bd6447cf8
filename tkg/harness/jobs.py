"""One job: a system and a seed on the run's questions, taken from the cache where possible."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from tkg.baselines.qa.cues import asks_time
from tkg.benchmarks.storage import StoredBenchmark
from tkg.core.cache import digest
from tkg.core.examples import Example, Prediction, Question
from tkg.graph.dates import parse_date
from tkg.graph.graph import Graph
from tkg.harness.given_predictions import MISSING, Given, entity_named, read_predictions
from tkg.harness.models import fitted, model_key
from tkg.harness.outcome import Outcome, cached_outcome, device_in_use
from tkg.harness.records import answer_id, make_record
from tkg.harness.request import Entry
from tkg.harness.shortcuts import Shortcut, shortcuts_for


@dataclass(frozen=True)
class Jobs:
    benchmark: StoredBenchmark
    split: str
    limit: int | None
    llm_subset: int

    @cached_property
    def examples(self) -> list[Example]:
        return self._sample(self.benchmark.splits[self.split], self.limit)

    @cached_property
    def subset(self) -> list[Example]:
        return self._sample(self.examples, self.llm_subset)

    @property
    def yardsticks(self) -> dict[str, Callable[[], Outcome]]:
        shortcuts = shortcuts_for(self.benchmark.card)
        return {name: partial(self._run_shortcut, name, run) for name, run in shortcuts.items()}

    def _run_shortcut(self, name: str, shortcut: Shortcut) -> Outcome:
        def compute() -> Outcome:
            examples, began = self.examples, time.perf_counter()
            return self._outcome(examples, shortcut(self.benchmark, examples), 0.0, began)

        return self._cached(name, compute)

    def run_system(self, entry: Entry, seed: int) -> Outcome:
        def compute() -> Outcome:
            system, fit_seconds = fitted(entry, self.benchmark, seed)
            examples = self.subset if entry.spec.uses_llm else self.examples
            # The one place where questions are handed over: no gold field goes with them.
            questions = [
                Question(example.text, example.links if entry.gets_gold_links else None)
                for example in examples
            ]
            began = time.perf_counter()
            return self._outcome(examples, system.predict(questions), fit_seconds, began)

        return self._cached(model_key(entry, self.benchmark.card.training_key, seed), compute)

    def score_file(self, path: Path) -> Outcome:
        graph, texts = (
            self.benchmark.graph,
            {e.id: e.text for e in self.benchmark.splits[self.split]},
        )
        found = read_predictions(path, texts, self.benchmark.card.fingerprint)
        given = [found.get(example.id, Given([], [], MISSING)) for example in self.examples]
        blanks = [Prediction(error=each.error) for each in given]
        outcome = self._outcome(self.examples, blanks, 0.0, time.perf_counter())
        for record, each in zip(outcome.records, given, strict=True):
            wants_time = bool(asks_time(record["question"]))
            ids = [_id_of_text(graph, text, wants_time) for text in each.answers]
            record |= {"answers": each.answers, "answer_ids": ids}
        return outcome

    def _outcome(
        self, examples: Sequence[Example], predictions: list[Prediction], fit: float, began: float
    ) -> Outcome:
        seconds = {"fit": round(fit, 2), "predict": round(time.perf_counter() - began, 2)}
        in_subset = {example.id for example in self.subset}
        records = [
            make_record(self.benchmark.graph, example, prediction, example.id in in_subset)
            for example, prediction in zip(examples, predictions, strict=True)
        ]
        return Outcome(records, seconds, device_in_use())

    def _cached(self, key: str, compute: Callable[[], Outcome]) -> Outcome:
        questions = self.benchmark.card.fingerprint, self.split, self.limit, self.llm_subset
        return cached_outcome([key, questions], compute)

    @staticmethod
    def _sample(examples: list[Example], size: int | None) -> list[Example]:
        """A fixed sample that is spread over the file, and lies inside every larger one."""
        if not size:
            return examples
        chosen = {e.id for e in sorted(examples, key=lambda example: digest(example.id))[:size]}
        return [example for example in examples if example.id in chosen]


def _id_of_text(graph: Graph, text: str, wants_time: bool) -> str:
    """A text that is neither a name nor a date keeps its rank, as a wrong answer."""
    entity = entity_named(graph, text)
    if entity is None or wants_time:  # an entity may be called "1984"
        with suppress(ValueError):
            return answer_id(graph, parse_date(text))
    return f"unknown:{text}" if entity is None else answer_id(graph, entity)
