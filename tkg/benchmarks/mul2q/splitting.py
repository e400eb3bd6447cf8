"""Splits drafts 8/1/1 so that questions which share a pair of facts share a split."""

import random
from collections import defaultdict
from collections.abc import Sequence

from tkg.benchmarks.mul2q.drafts import Draft
from tkg.graph.graph import Graph

HELD_OUT_SHARE = 0.1  # each of test and valid

Statement = tuple[int, ...]


def fact_pairs(graph: Graph, draft: Draft) -> set[frozenset[Statement]]:
    """Each answer's fact with the anchor, in no order: the mirror question has the same pair."""

    def statement(fact: int) -> Statement:
        start, end, subject, relation, object_ = graph.columns[:5, fact].tolist()
        return start, end, relation, *sorted((subject, object_))  # a marriage is stated both ways

    return {frozenset(map(statement, (fact, draft.anchor))) for fact in draft.result.facts}


def split(graph: Graph, drafts: Sequence[Draft], rng: random.Random) -> dict[str, list[Draft]]:
    parent = list(range(len(drafts)))

    def root(i: int) -> int:
        while parent[i] != i:
            parent[i] = parent[parent[i]]
            i = parent[i]
        return i

    first_with: dict[frozenset[Statement], int] = {}
    for i, draft in enumerate(drafts):
        for pair in fact_pairs(graph, draft):
            parent[root(i)] = root(first_with.setdefault(pair, i))
    members = defaultdict(list)
    for i, draft in enumerate(drafts):
        members[root(i)].append(draft)
    groups = list(members.values())
    rng.shuffle(groups)

    splits: dict[str, list[Draft]] = {"train": [], "valid": [], "test": []}
    room = round(len(drafts) * HELD_OUT_SHARE)
    for group in groups:
        fits = (name for name in ("test", "valid") if len(splits[name]) + len(group) <= room)
        splits[next(fits, "train")] += group
    for part in splits.values():
        rng.shuffle(part)
    return splits
