"""One system's stored predictions, scored example by example."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from tkg.errors import HarnessError
from tkg.harness.report.statistics import Floats
from tkg.harness.values.job import Job, qualified
from tkg.harness.values.outcome import Record
from tkg.harness.values.run import Scoring

TOKENS = ("prompt_tokens", "completion_tokens")
ALL, LLM_SUBSET = "all", "llm-subset"


@dataclass(frozen=True, eq=False)
class Scored:
    """For one seed, or averaged over several."""

    job: Job  # of the first seed
    benchmark: dict[str, Any]
    seed: int | None
    seconds: dict[str, float]
    records: list[Record]  # of the first seed
    columns: dict[str, Floats]  # metric → a value per example
    errors: Floats  # per example, summed over seeds
    is_incomplete: bool  # examples failed, or a seed has not run
    seeds: Sequence[Scored] = ()  # those that this averages

    @classmethod
    def of(
        cls, job: Job, benchmark: dict[str, Any], records: list[Record], scoring: Scoring
    ) -> Scored:
        scores = [scoring.score(record) | _tokens(record) for record in records]
        names = dict.fromkeys(name for score in scores for name in score)
        columns = {
            # A failed example scores 0, and tells nothing of tokens.
            name: np.array(
                [score.get(name, np.nan if name in TOKENS else 0) for score in scores], float
            )
            for name in names
        }
        errors = np.array([float(record["error"] is not None) for record in records])
        about = job, benchmark, job.seed, job.seconds
        return cls(*about, records, columns, errors, job.is_incomplete)

    @classmethod
    def averaged(cls, seeds: Sequence[Scored]) -> Scored:
        first = seeds[0]
        for other in seeds:
            require_same_examples(first.records, other.records)
        shared = [name for name in first.columns if all(name in s.columns for s in seeds)]
        return replace(
            first,
            seed=None,
            seconds={
                stage: round(float(np.mean([s.seconds[stage] for s in seeds])), 2)
                for stage in first.seconds
            },
            columns={name: np.mean([s.columns[name] for s in seeds], axis=0) for name in shared},
            errors=np.sum([s.errors for s in seeds], axis=0),
            is_incomplete=any(s.is_incomplete for s in seeds),
            seeds=seeds,
        )

    @property
    def qualifiers(self) -> list[str]:
        return self.job.qualifiers + ["incomplete"] * self.is_incomplete

    @property
    def name(self) -> str:
        """All that must stand beside its scores, wherever they are shown."""
        return qualified(self.job.title, self.qualifiers)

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


def answers_of(records: Sequence[Record]) -> list[object]:
    return [(record["answers"], record.get("rivals")) for record in records]


def _tokens(record: Record) -> dict[str, float]:
    return {name: float(record[name]) for name in TOKENS if record.get(name) is not None}


def require_same_examples(one: Sequence[Record], other: Sequence[Record]) -> None:
    if {record["fingerprint"] for record in (*one, *other)} != {one[0]["fingerprint"]}:
        raise HarnessError("These predictions are for different versions of the benchmark.")
    if [record["id"] for record in one] != [record["id"] for record in other]:
        raise HarnessError("These predictions are not for the same questions.")
