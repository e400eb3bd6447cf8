"""How one relation foretells another, counted as time goes by.

A step's queries are described before its answers are counted, so training never meets a rule
that already knows them.
"""

from typing import NamedTuple

import numpy as np

from tkg.baselines.forecast.history import Questions
from tkg.baselines.forecast.ranker.counts import LAST, SLOW, WEEKLY, Counts, Floats, Layout
from tkg.core.compiled import compiled, on_all_cores

AGES = np.array([1, 2, 5, 15, 60])  # the upper ends of all but the oldest band of ages

_HITS, _EXPECTED, _TRIALS = range(3)
_PRIOR_HITS = 3.0  # how far a rare rule is drawn towards "no news"
_PRIOR_TRIALS = 50.0


class Rules(NamedTuple):
    """Indexed by the relation asked, and then by the relation seen."""

    # That a pair had a relation at some age, as evidence that it has the one asked about:
    confidence: Floats  # how often it did; shape: (relations, relations, bands of age)
    lift: Floats  # how much more often than the pair's activity suggests; likewise
    affinity: Floats  # the lift for an answer that plays a role; shape: (relations, relations)


class RuleCounts:
    def __init__(self, relations: int) -> None:
        self._pairs = np.zeros((relations, relations, len(AGES) + 1, 3), np.float32)
        self._roles = np.zeros((relations, relations), np.float32)

    def add(self, layout: Layout, counts: Counts, asked: Questions) -> None:
        on_all_cores(_add, layout, counts, asked, self._pairs, self._roles)

    def rules(self) -> Rules:
        hits, expected, trials = np.moveaxis(self._pairs, -1, 0)
        usual = (hits.sum(axis=(0, 1)) + 1) / (trials.sum(axis=(0, 1)) + _PRIOR_TRIALS)
        roles = self._roles
        by_chance = np.outer(roles.sum(axis=1), roles.sum(axis=0) / max(1.0, float(roles.sum())))
        return Rules(
            np.ascontiguousarray((hits + _PRIOR_TRIALS * usual) / (trials + _PRIOR_TRIALS)),
            np.ascontiguousarray((hits + _PRIOR_HITS) / (expected + _PRIOR_HITS)),
            (roles + 0.3) / (by_chance + 0.3),
        )


@compiled
def band_of(recency: float) -> int:
    """The band of an age, given as 1 / age."""
    band = 0
    for age in AGES:
        band += recency * age < 0.999
    return band


@compiled
def _add(
    part: int,
    parts: int,
    layout: Layout,
    counts: Counts,
    asked: Questions,
    pairs: Floats,
    roles: Floats,
) -> None:
    is_answer = np.zeros(len(counts.entities), np.float32)
    for row in range(len(asked.queries)):
        subject, relation = asked.queries[row]
        if relation % parts != part:
            continue
        answers = asked.answers[asked.offsets[row] : asked.offsets[row + 1]]
        for answer in answers:
            is_answer[answer] = 1
            for role in range(layout.entity_roles[answer], layout.entity_roles[answer + 1]):
                share = counts.roles[role, SLOW] / (counts.entities[answer, SLOW] + 1e-9)
                roles[relation, layout.role_relation[role]] += share
        own_pairs = range(layout.entity_pairs[subject], layout.entity_pairs[subject + 1])
        known, whole = 0.0, 1e-9
        for pair in own_pairs:
            known += is_answer[layout.pair_object[pair]] * (counts.pairs[pair, LAST] > 0)
            whole += _activity(counts.pairs, pair)
        for pair in own_pairs:
            expected = min(1.0, known * _activity(counts.pairs, pair) / whole)
            for triple in range(layout.pair_triples[pair], layout.pair_triples[pair + 1]):
                last = counts.triples[triple, LAST]
                if last:
                    seen, band = layout.relation[triple], band_of(last)
                    pairs[relation, seen, band, _HITS] += is_answer[layout.pair_object[pair]]
                    pairs[relation, seen, band, _EXPECTED] += expected
                    pairs[relation, seen, band, _TRIALS] += 1
        for answer in answers:
            is_answer[answer] = 0


@compiled
def _activity(pairs: Floats, pair: int) -> float:
    return pairs[pair, WEEKLY] + 0.2 * pairs[pair, SLOW] + pairs[pair, LAST]
