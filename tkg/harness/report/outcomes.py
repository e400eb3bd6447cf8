"""What can be said of a system on one example: the page's filters, read from its scores."""

import numpy as np
from numpy.typing import NDArray

from tkg.harness.report.scored import Scored
from tkg.harness.report.statistics import Floats
from tkg.harness.report.tables import metric_name
from tkg.harness.values.run import Scoring

Outcomes = dict[str, tuple[str, NDArray[np.bool_]]]  # a key → its words, and where it holds

# A score of each example: the words for when it is 1, and for when it is less.
_BY_SCORE = {
    "hits@10": ("has the gold in its top ten", "misses the gold in its top ten"),
    "answer_recall": ("retrieved a gold answer", "retrieved no gold answer"),
    "evidence_recall": ("retrieved all the evidence", "missed some evidence"),
    "entity_f1": ("linked the right entities", "linked other entities"),
    "relation_f1": ("linked the right relations", "linked other relations"),
}


def shown_seed(system: Scored) -> Scored:
    """The one whose answers are in `records`."""
    return system.seeds[0] if system.seeds else system


def outcomes_of(system: Scored, scoring: Scoring) -> Outcomes:
    seed = shown_seed(system)
    is_right, has_answers = seed.columns["hits@1"] == 1, _has(seed, "answers")
    found: Outcomes = {
        "right": ("is right", is_right),
        "wrong": ("is wrong", ~is_right),
        # As the tables count errors: in any seed.
        "failed": ("failed with an error", system.errors > 0),
        "silent": ("gave no answer", ~has_answers & (seed.errors == 0)),
        "answered": ("gave an answer", has_answers),
        "paths": ("shows its paths", _has(seed, "paths")),
    }
    if system.seeds:
        is_mixed = (system.columns["hits@1"] > 0) & (system.columns["hits@1"] < 1)
        found["unsteady"] = "is right with some seeds only", is_mixed
    own = {
        m: (f"has full {metric_name(m)}", f"has less than full {metric_name(m)}")
        for m in scoring.metrics
        if not is_about_rank(m)
    }
    for name, (full, less) in (_BY_SCORE | own).items():
        if (column := seed.columns.get(name)) is not None:
            found |= {f"full-{name}": (full, column == 1), f"short-{name}": (less, column < 1)}
    return found


def is_about_rank(metric: str) -> bool:
    return metric == "mrr" or metric in ("hits@1", "hits@3", "hits@10")


def ranks_of(seed: Scored) -> Floats:
    """0 where the gold has none. Ties give halves."""
    mrr = seed.columns["mrr"]
    return np.divide(1, mrr, out=np.zeros_like(mrr), where=mrr > 0).round(1)


def headline_of(system: Scored, scoring: Scoring) -> Floats:
    """For telling who is ahead. Averaging seeds in another order must not break a tie."""
    return system.columns[scoring.headline].round(12)


def _has(seed: Scored, field: str) -> NDArray[np.bool_]:
    return np.array([bool(record.get(field)) for record in seed.records])
