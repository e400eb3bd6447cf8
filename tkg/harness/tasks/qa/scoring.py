"""Scores the stored prediction for one question."""

from collections.abc import Hashable

from tkg.core.metrics import first_gold_rank, rank_scores, set_f1
from tkg.graph.times import Time
from tkg.harness.values.outcome import Record
from tkg.harness.values.run import Scoring

_RECALLS = {"answer_recall": "answer_retrieved", "evidence_recall": "evidence_retrieved"}


def score(record: Record) -> dict[str, float]:
    answers = [] if record["error"] else list(map(_comparable, record["answer_ids"]))
    gold = list(map(_comparable, record["gold_ids"]))
    scores = rank_scores(first_gold_rank(answers, gold))
    if record["is_set"]:
        f1 = set_f1(answers, gold, record["gold"])
        scores |= {"set_f1": f1, "answers_given": float(len(answers))}
    if "links" in record:
        for name, kind in (("entity_f1", "entities"), ("relation_f1", "relations")):
            scores[name] = set_f1(record["links"][kind], record["gold_links"][kind])
    return scores | {name: float(record[key]) for name, key in _RECALLS.items() if key in record}


def _comparable(id_: str) -> Hashable:
    kind, _, key = id_.partition(":")
    return Time.from_iso(key) if kind == "time" else id_


SCORING = Scoring(
    metrics=("hits@1", "hits@10", "mrr"),
    score=score,
    cluster_of=lambda record: record["template"] or record["id"],
    cluster="question template",
    examples="questions",
    protocol=lambda config: "Exact match on entities, dates and values",
    published_for="on other questions",
)
