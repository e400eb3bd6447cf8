"""What can be scored without reasoning about time. These are yardsticks, not systems."""

from collections import Counter
from collections.abc import Callable, Sequence

from tkg.benchmarks.mul2q.drafts import ignoring_time
from tkg.benchmarks.storage import Card, StoredBenchmark
from tkg.core.examples import Example, Prediction
from tkg.graph.plans.executor import read_answer
from tkg.graph.times import Open

Shortcut = Callable[[StoredBenchmark, Sequence[Example]], list[Prediction]]


def shortcuts_for(card: Card) -> dict[str, tuple[str, Shortcut]]:
    """By name, each with a note on what it does."""
    shortcuts: dict[str, tuple[str, Shortcut]] = {}
    if card.sizes["train"]:
        note = "shortcut-frequent always gives the most frequent training answers."
        shortcuts["shortcut-frequent"] = note, most_frequent
    if card.has_plans:
        note = (
            "shortcut-no-time is handed each question's gold lookup, and ignores its time "
            "constraint."
        )
        shortcuts["shortcut-no-time"] = note, time_ignored
    return shortcuts


def most_frequent(benchmark: StoredBenchmark, examples: Sequence[Example]) -> list[Prediction]:
    train = benchmark.splits["train"]
    counts = Counter(answer for each in train for answer in (*each.answers, *each.values))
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
