"""Metrics of a user's own: each is a function from a stored prediction to a score from 0 to 1."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from tkg.core import plugins
from tkg.errors import HarnessError, as_failure
from tkg.harness.values.outcome import Record
from tkg.harness.values.run import Scoring

GROUP = "tkg.metrics"


def metric_name(reference: str) -> str:
    return reference.rpartition(":")[2]


def with_metrics(scoring: Scoring, references: Iterable[str]) -> Scoring:
    own: dict[str, Callable[[Record], float]] = {}
    for reference in references:
        if (name := metric_name(reference)) not in scoring.metrics:
            own[name] = plugins.load(GROUP, "metric", reference)
        elif name != reference:
            raise HarnessError(f"There is a metric called {name} already. Rename {reference}.")

    def score(record: Record) -> dict[str, float]:
        return scoring.score(record) | {name: _score(name, own[name], record) for name in own}

    return replace(scoring, metrics=(*scoring.metrics, *own), score=score) if own else scoring


def _score(name: str, metric: Callable[[Record], float], record: Record) -> float:
    with as_failure(f"The metric {name} failed on {record['id']}."):
        value = 0.0 if record["error"] else float(metric(dict(record)))
    if not 0 <= value <= 1:
        raise HarnessError(f"The metric {name} gave {value} for {record['id']}: not from 0 to 1.")
    return value
