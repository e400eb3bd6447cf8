"""What can be scored without reasoning about time. These are yardsticks, not systems."""

from collections import Counter
from collections.abc import Callable, Sequence

from tkg.benchmarks.mul2q.drafts import ignoring_time
from tkg.benchmarks.storage import Card, StoredBenchmark
from tkg.core.examples import Example, Prediction
from tkg.graph.plans.executor import read_answer
from tkg.graph.times import Open

Shortcut = Callable[[StoredBenchmark, Sequence[Example]], list[Prediction]]

NOTES = {
    "shortcut-frequent": "shortcut-frequent always gives the most frequent training answers.",
    "shortcut-no-time": (
        "shortcut-no-time is handed each question's gold lookup, and ignores its time constraint."
    ),
}


def shortcuts_for(card: Card) -> dict[str, Shortcut]:
    shortcuts: dict[str, Shortcut] = {}
    if card.sizes["train"]:
        shortcuts["shortcut-frequent"] = most_frequent
    if card.has_plans:
        shortcuts["shortcut-no-time"] = time_ignored
    return shortcuts


def most_frequent(benchmark: StoredBenchmark, examples: Sequence[Example]) -> list[Prediction]:
    counts = Counter(answer for example in benchmark.splits["train"] for answer in example.answers)
    answers = [answer for answer, _ in counts.most_common(10)]
    return [Prediction(answers) for _ in examples]


def time_ignored(benchmark: StoredBenchmark, examples: Sequence[Example]) -> list[Prediction]:
    graph, predictions = benchmark.graph, []
    for example in examples:
        assert example.plan
        facts = ignoring_time(graph, example.plan)
        counts = Counter(read_answer(graph, fact, example.plan.answer) for fact in facts)
        # The answer with the most facts comes first; of equals, the earliest.
        answers = [answer for answer, _ in counts.most_common() if not isinstance(answer, Open)]
        predictions.append(Prediction(answers, is_set=True))
    return predictions
