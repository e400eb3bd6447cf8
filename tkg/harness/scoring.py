"""Scores stored predictions, example by example."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tkg.core.metrics import first_gold_rank, mean_rank, rank_scores, set_f1
from tkg.errors import HarnessError
from tkg.harness.records import Record, comparable
from tkg.harness.statistics import Floats
from tkg.harness.store import Job

# Systems are compared by the first.
MAIN_METRICS = {
    "qa": ("hits@1", "hits@10", "mrr"),
    "forecast": ("mrr", "hits@1", "hits@3", "hits@10"),
}
TOKENS = ("prompt_tokens", "completion_tokens")
ALL, LLM_SUBSET = "all", "llm-subset"


@dataclass(frozen=True)
class Scored:
    """One system's scores, for one seed or averaged over several."""

    job: Job  # of the first seed
    seed: int | None
    seconds: dict[str, float]
    records: list[Record]  # of the first seed
    columns: dict[str, Floats]  # metric → a value per example
    errors: Floats  # per example, summed over seeds
    seeds: Sequence[Scored] = ()  # those that this averages

    @classmethod
    def of(cls, job: Job, records: list[Record]) -> Scored:
        scores = list(map(score_record, records))
        names = dict.fromkeys(name for score in scores for name in score)
        columns = {name: np.array([score.get(name, 0.0) for score in scores]) for name in names}
        errors = np.array([float(record["error"] is not None) for record in records])
        return cls(job, job.seed, job.seconds, records, columns, errors)

    @classmethod
    def averaged(cls, seeds: Sequence[Scored]) -> Scored:
        first = seeds[0]
        for other in seeds:
            require_same_examples(first.records, other.records)
        seconds = {
            k: round(float(np.mean([s.seconds[k] for s in seeds])), 2) for k in first.seconds
        }
        columns = {
            name: np.mean([s.columns[name] for s in seeds], axis=0) for name in first.columns
        }
        errors = np.sum([s.errors for s in seeds], axis=0)
        return cls(first.job, None, seconds, first.records, columns, errors, seeds)

    @cached_property
    def slices(self) -> dict[str, list[int]]:
        """The positions of each slice's examples."""
        members: dict[str, list[int]] = defaultdict(list)
        for i, record in enumerate(self.records):
            for name, value in record["slices"].items():
                members[f"{name}={value}"].append(i)
        subset = [i for i, record in enumerate(self.records) if record["llm_subset"]]
        return {
            ALL: list(range(len(self.records))),
            LLM_SUBSET: subset,
            **dict(sorted(members.items())),
        }

    def clusters(self, positions: list[int]) -> list[str]:
        """Questions of one template are not independent, nor are forecasts of one time."""
        records = (self.records[i] for i in positions)
        return [record.get("time") or record["template"] or record["id"] for record in records]


def score_record(record: Record) -> dict[str, float]:
    tokens = {name: float(record[name]) for name in TOKENS if record.get(name) is not None}
    return _metrics(record) | tokens


def _metrics(record: Record) -> dict[str, float]:
    if "rivals" in record:
        rank = None if record["error"] else mean_rank(*record["rivals"][record["filter"]])
        return rank_scores(rank, (1, 3, 10))
    answers = [] if record["error"] else comparable(record["answer_ids"])
    gold = comparable(record["gold_ids"])
    scores = rank_scores(first_gold_rank(answers, gold))
    if record["is_set"]:
        scores |= {"set_f1": set_f1(answers, gold), "answers_given": float(len(answers))}
    if "links" in record:
        for name, kind in (("entity_f1", "entities"), ("relation_f1", "relations")):
            scores[name] = set_f1(record["links"][kind], record["gold_links"][kind])
    if "answer_retrieved" in record:
        scores["answer_recall"] = float(record["answer_retrieved"])
    if "evidence_retrieved" in record:
        scores["evidence_recall"] = float(record["evidence_retrieved"])
    return scores


def require_same_examples(one: Sequence[Record], other: Sequence[Record]) -> None:
    if {record["fingerprint"] for record in (*one, *other)} != {one[0]["fingerprint"]}:
        raise HarnessError("These predictions are for different versions of the benchmark.")
    if [record["id"] for record in one] != [record["id"] for record in other]:
        raise HarnessError("These predictions are not for the same questions.")
