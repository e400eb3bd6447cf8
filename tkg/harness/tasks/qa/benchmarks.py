"""Builds or reopens a benchmark of questions, and says what systems learn from it."""

import random
from math import ceil

from tkg.benchmarks.benchmark import PRACTICE
from tkg.benchmarks.disguise import disguised
from tkg.benchmarks.given import build_given
from tkg.benchmarks.mul2q.builder import build_mul2q
from tkg.benchmarks.sources import REGISTERED, Source
from tkg.benchmarks.storage import StoredBenchmark, cached_benchmark
from tkg.core.examples import Example
from tkg.errors import HarnessError
from tkg.harness.tasks.protocols import Selection, Training
from tkg.harness.values.entry import Entry

_MUL2Q_GRAPH = "wikidata12k"


def benchmark_for(source: Source, selection: Selection) -> tuple[str, StoredBenchmark]:
    """With the name that it goes by."""
    recipe = selection.settings.benchmark
    if selection.questions == "given":
        if source.questions is None:
            raise HarnessError(
                f"{source.name} has no questions. Give --data a folder with facts.csv and "
                "questions.csv or .jsonl, or use --suite mul2q to build questions from the facts."
            )
        name, benchmark = source.name, given_benchmark(source)
    else:
        # Only the frozen benchmark goes by the plain name.
        name = "mul2q" if source.name == _MUL2Q_GRAPH else f"mul2q-{source.name}"
        name += recipe.suffix
        key = source.key, recipe.model_dump(mode="json")
        benchmark = cached_benchmark(key, build_mul2q, source, recipe)
    if selection.settings.disguise:
        plain = benchmark.card.fingerprint, benchmark.card.training_key
        return f"{name}-disguised", cached_benchmark(plain, disguised, benchmark)
    return name, benchmark


def given_benchmark(source: Source) -> StoredBenchmark:
    return cached_benchmark((source.key, source.name in REGISTERED), build_given, source)


def training_on(benchmark: StoredBenchmark) -> Training:
    def questions(entry: Entry, seed: int) -> tuple[object, ...]:
        splits, share = benchmark.splits, entry.run.train_fraction
        if train := splits["train"] or splits.get(PRACTICE):
            return nested_sample(train, share, seed), nested_sample(splits["valid"], share, seed)
        raise HarnessError("There are no training questions, and the graph gives none.")

    return Training(benchmark.graph, benchmark.card.training_key, questions)


def nested_sample(examples: list[Example], share: float, seed: int) -> list[Example]:
    """For one seed, a smaller share lies inside every larger one."""
    if share == 1:
        return examples
    order = random.Random(seed).sample(range(len(examples)), len(examples))
    return [examples[i] for i in sorted(order[: ceil(share * len(examples))])]
