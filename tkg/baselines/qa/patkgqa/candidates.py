"""The answers that a subgraph offers, each with its place on the timeline."""

from typing import NamedTuple

import numpy as np

from tkg.baselines.qa.inputs import MAX_ENTITIES
from tkg.baselines.qa.vocabulary import NO_TIME, Vocabulary
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time
from tkg.retrievers.subgraph import Subgraph

ROLES = 3  # a fact offers its far entity, its start and its end
BRIDGE = MAX_ENTITIES  # the source of a fact that hangs on an entity which is only described
MAX_DISTANCE = 4


class Candidates(NamedTuple):
    """Columns with one row for each way in which a fact offers an answer."""

    answer: Ints  # a vocabulary id
    fact: Ints
    source: Ints  # which of the question's entities the fact hangs on
    link: Ints  # 2 × relation, + 1 where that entity is the object
    role: Ints  # + ROLES for the central fact
    distance: Ints  # Dis(e, f)


def candidates_of(
    graph: Graph, vocabulary: Vocabulary, subgraph: Subgraph, entities: list[int]
) -> Candidates:
    kept = np.sort(subgraph.by_relevance)
    hubs = np.array([*entities, *subgraph.bridges], int)
    ends = np.stack([graph.subject[kept], graph.object[kept]])
    hub, is_object, at = np.nonzero(ends == hubs[:, None, None])
    facts, link = kept[at], 2 * graph.relation[kept[at]] + is_object
    distance = _distances(graph, subgraph, facts, hub * 2 * len(graph.relations) + link)
    times = np.concatenate([vocabulary.start[facts], vocabulary.end[facts]])
    answer = np.concatenate([ends[1 - is_object, at], times + vocabulary.entities])
    source = np.where(hub < len(entities), hub, BRIDGE)
    role = np.arange(ROLES)[:, None] + ROLES * (facts == subgraph.central)
    table = np.stack(
        [answer, *np.tile([facts, source, link], ROLES), role.ravel(), np.tile(distance, ROLES)]
    )
    real = np.concatenate([np.ones(len(facts), bool), times != NO_TIME])
    return Candidates(*table[:, real].astype(np.int32))


def _distances(graph: Graph, subgraph: Subgraph, facts: Ints, strand: Ints) -> Ints:
    """Signed steps from the central fact, along the timeline of each entity and relation.

    A fact that overlaps it is at 0, the next at +1 and the one before at −1.
    """
    if subgraph.focus is None or subgraph.central is None:
        return np.zeros(len(facts), int)
    first, last = subgraph.focus
    start, end = graph.latest_start[facts].astype(int), graph.earliest_end[facts].astype(int)
    later, earlier = start > last, end < first
    # A successor shares the year of the handover, and is a step away all the same.
    successive = np.isin(strand, strand[facts == subgraph.central])
    began, ended = graph.start_of(subgraph.central), graph.end_of(subgraph.central)
    if isinstance(ended, Time) and ended.last == last:
        later |= successive & (start >= ended.first) & (end > last)
    if isinstance(began, Time) and began.first == first:
        earlier |= successive & (end <= began.last) & (start < first)
    distance = np.zeros(len(facts), int)
    distance[later] = _steps(strand[later], start[later])
    distance[earlier] = -_steps(strand[earlier], -end[earlier])
    return distance.clip(-MAX_DISTANCE, MAX_DISTANCE)


def _steps(strand: Ints, day: Ints) -> Ints:
    """1 for each strand's smallest day, 2 for its next, and so on."""
    base = strand.astype(np.int64) << 32
    keys = base + day + (1 << 31)
    ordered = np.unique(keys)
    return ordered.searchsorted(keys) - ordered.searchsorted(base) + 1
