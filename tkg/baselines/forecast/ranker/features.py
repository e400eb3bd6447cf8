"""Finds each query's candidate answers, and describes them by non-negative numbers."""

from typing import NamedTuple

import numpy as np

from tkg.baselines.forecast.ranker import counts as counted
from tkg.baselines.forecast.ranker import walks
from tkg.baselines.forecast.ranker.counts import COUNTS, TURNOVER, Counts, Floats, Layout
from tkg.baselines.forecast.ranker.rules import Rules, band_of
from tkg.baselines.forecast.ranker.walks import CHANNELS, Reached, Transitions, reach
from tkg.core.compiled import CORES, compiled, on_all_cores
from tkg.graph.graph import Ints

# The rows of `Reached.mass`: three hops; one and two hops followed by the relation asked about;
# and what the rules make of a direct link.
_ONE, _TWO, _THREE, _ONE_THEN_ASKED, _TWO_THEN_ASKED, _RULES = range(6)
_ROWS = 6
_SUM_CONFIDENCE, _MAX_CONFIDENCE, _MAX_LIFT, _MEAN_LIFT = range(4)
_LIFTED_FAST, _LIFTED_SLOW, _MIRROR_LAST, _MIRROR_SLOW = range(4, 8)
CHUNK = 512  # queries that callers should describe at once
_FRONTIER = 32  # entities that a walk goes on from
_LOOK_BACK = 16  # links followed back from a candidate
_MAX_FAN_OUT = 400  # a role with more objects says little about each

# Where each block begins in a candidate's features.
_PAIR = COUNTS
_ROLE = _PAIR + TURNOVER
_ENTITY = _ROLE + TURNOVER
_MASS = _ENTITY + TURNOVER
_BACK = _MASS + _ROWS * CHANNELS
_OTHER = _BACK + 2 * CHANNELS
_AFFINITY, _PRIOR, _IS_SUBJECT, NAME_OVERLAP, _SHARES = range(_OTHER, _OTHER + 5)
FEATURES = _SHARES + 3
QUERY_FEATURES = 3 * TURNOVER


class Snapshot(NamedTuple):
    layout: Layout
    counts: Counts
    links: Transitions
    rules: Rules


class CandidateLists(NamedTuple):
    query_features: Floats  # shape: (queries, QUERY_FEATURES)
    offsets: Ints  # query → candidates, likeliest first
    entity: Ints  # −1 where a query has fewer than there is room for
    features: Floats  # shape: (candidates, FEATURES)


def describe(snapshot: Snapshot, queries: Ints, size: int) -> CandidateLists:
    """Each query gets `size` candidates, and also every answer that held at the last step."""
    layout, counts = snapshot.layout, snapshot.counts
    own_roles = np.zeros((len(queries), TURNOVER), np.float32)
    _copy_roles(layout, counts.roles, queries, own_roles)
    about = own_roles, counts.entities[queries[:, 0]], counts.relations[queries[:, 1]]
    offsets = np.append(0, (size + own_roles[:, counted.HOLDING].astype(int)).cumsum())
    found = CandidateLists(
        np.hstack(about),
        offsets,
        np.full(offsets[-1], -1, np.int32),
        np.zeros((offsets[-1], FEATURES), np.float32),
    )
    spaces = [walks.scratch_space(len(counts.entities), _ROWS) for _ in range(CORES)]
    on_all_cores(lambda part, parts: _describe(part, parts, snapshot, queries, spaces[part], found))
    return found


@compiled
def _position(values: Ints, first: int, stop: int, value: int) -> int:
    """Where a sorted stretch holds a value, or −1."""
    at = first + int(np.searchsorted(values[first:stop], value))
    return at if at < stop and values[at] == value else -1


@compiled
def _copy_roles(layout: Layout, roles: Floats, queries: Ints, into: Floats) -> None:
    offsets = layout.entity_roles
    for row in range(len(queries)):
        entity, relation = queries[row]
        role = _position(layout.role_relation, offsets[entity], offsets[entity + 1], relation)
        for column in range(TURNOVER if role >= 0 else 0):
            into[row, column] = roles[role, column]


@compiled
def _describe(
    part: int,
    parts: int,
    snapshot: Snapshot,
    queries: Ints,
    reached: Reached,
    found: CandidateLists,
) -> None:
    links, (count, slots, entities, mass) = snapshot.links, reached
    relations = len(snapshot.counts.relations)
    for row in range(part, len(queries), parts):
        subject, relation = queries[row]
        inverse = (relation + relations // 2) % relations
        holding = _first_hop(snapshot, reached, subject, relation, inverse)
        for hop, chances in enumerate((links.second, links.third)):
            frontier = walks.heaviest(reached, hop, _FRONTIER)
            walks.spread(reached, links, chances, frontier, hop)
            _follow_relation(snapshot, reached, frontier, hop, subject, relation)
        popular = links.popular[links.popular_offsets[inverse] : links.popular_offsets[inverse + 1]]
        for entity in popular:
            reach(count, slots, entities, mass, entity)
        prior = _prior(mass, count[0])
        for rank in range(len(popular)):
            prior[slots[popular[rank]]] += 0.1 / (rank + 3)
        for slot in range(len(holding)):
            prior[slot] += 10 * holding[slot]
        first = found.offsets[row]
        chosen = walks.largest(prior, found.offsets[row + 1] - first)
        for i, slot in enumerate(chosen[np.argsort(-prior[chosen])]):
            found.entity[first + i] = entities[slot]
            found.features[first + i, _PRIOR] = 1 / (i + 1)
        _fill(snapshot, reached, found, row, subject, relation, inverse)
        for slot in range(count[0]):
            slots[entities[slot]] = -1
        count[0] = 0


@compiled
def _first_hop(
    snapshot: Snapshot, reached: Reached, subject: int, relation: int, inverse: int
) -> Floats:
    """Also tells, for each slot, whether it answered the query at the last step."""
    layout, (count, slots, entities, mass) = snapshot.layout, reached
    triples, pairs = snapshot.counts.triples, snapshot.counts.pairs
    confidences, lifts = snapshot.rules.confidence[relation], snapshot.rules.lift[relation]
    first, stop = layout.entity_pairs[subject], layout.entity_pairs[subject + 1]
    holding, totals = np.zeros(stop - first, np.float32), np.zeros(CHANNELS, np.float32)
    for pair in range(first, stop):
        if not pairs[pair, counted.TOTAL]:
            continue
        slot = reach(count, slots, entities, mass, layout.pair_object[pair])
        for triple in range(layout.pair_triples[pair], layout.pair_triples[pair + 1]):
            last = triples[triple, counted.LAST]
            if not last:
                continue
            seen, band, slow = layout.relation[triple], band_of(last), triples[triple, counted.SLOW]
            confidence, lift = confidences[seen, band], lifts[seen, band]
            mass[slot, _RULES, _SUM_CONFIDENCE] += confidence
            mass[slot, _RULES, _MAX_CONFIDENCE] = max(
                mass[slot, _RULES, _MAX_CONFIDENCE], confidence
            )
            mass[slot, _RULES, _MAX_LIFT] = max(mass[slot, _RULES, _MAX_LIFT], lift)
            mass[slot, _RULES, _MEAN_LIFT] += lift / pairs[pair, counted.DISTINCT]
            mass[slot, _RULES, _LIFTED_FAST] += lift * lift * triples[triple, counted.FAST]
            mass[slot, _RULES, _LIFTED_SLOW] += lift * lift * slow
            if seen == relation:
                mass[slot, _ONE, walks.SAME_RELATION] = slow + triples[triple, counted.WEEKLY]
                holding[slot] = last == 1
            elif seen == inverse:
                mass[slot, _RULES, _MIRROR_LAST], mass[slot, _RULES, _MIRROR_SLOW] = last, slow
        for channel in range(len(walks.FIRST_HOP)):
            mass[slot, _ONE, channel] = pairs[pair, walks.FIRST_HOP[channel]]
        mass[slot, _ONE, walks.BY_RULES] = 20 * mass[slot, _RULES, _SUM_CONFIDENCE]
        mass[slot, _ONE, walks.BY_LIFT] = mass[slot, _RULES, _LIFTED_SLOW]
        for channel in range(CHANNELS):
            totals[channel] += mass[slot, _ONE, channel]
    for slot in range(count[0]):
        for channel in range(CHANNELS):
            mass[slot, _ONE, channel] /= totals[channel] + 0.1
    return holding[: count[0]]


@compiled
def _follow_relation(
    snapshot: Snapshot, reached: Reached, frontier: Ints, hop: int, subject: int, relation: int
) -> None:
    """What the subject's neighbours, or its peers, answer to the same question."""
    layout, (count, slots, entities, mass) = snapshot.layout, reached
    triples, roles = snapshot.counts.triples, snapshot.counts.roles
    for slot in frontier:
        first, stop = layout.entity_roles[entities[slot]], layout.entity_roles[entities[slot] + 1]
        role = _position(layout.role_relation, first, stop, relation)
        if role < 0 or entities[slot] == subject or roles[role, counted.DISTINCT] > _MAX_FAN_OUT:
            continue
        for triple in layout.by_role[layout.role_triples[role] : layout.role_triples[role + 1]]:
            if triples[triple, counted.TOTAL]:
                target = reach(count, slots, entities, mass, layout.object[triple])
                recent = triples[triple, counted.FAST] / (roles[role, counted.FAST] + 1)
                usual = triples[triple, counted.SLOW] / (roles[role, counted.SLOW] + 1)
                for channel in range(CHANNELS):
                    chance = recent if channel % 3 == 0 else usual
                    mass[target, _ONE_THEN_ASKED + hop, channel] += (
                        mass[slot, hop, channel] * chance
                    )


@compiled
def _prior(mass: Floats, count: int) -> Floats:
    """A rough chance for each slot, good enough to choose the candidates."""
    prior = np.zeros(count, np.float32)
    for slot in range(count):
        for row in range(_RULES):
            for channel in range(CHANNELS):
                prior[slot] += mass[slot, row, channel] * (0.1 if row == _ONE else 0.15)
    return prior


@compiled
def _fill(
    snapshot: Snapshot,
    reached: Reached,
    found: CandidateLists,
    row: int,
    subject: int,
    relation: int,
    inverse: int,
) -> None:
    layout, links, slots, mass = snapshot.layout, snapshot.links, reached.slot, reached.mass
    triples, pairs, roles, entities, _ = snapshot.counts
    affinity, features = snapshot.rules.affinity[relation], found.features
    first_pair, stop_pair = layout.entity_pairs[subject], layout.entity_pairs[subject + 1]
    for i in range(found.offsets[row], found.offsets[row + 1]):
        entity = found.entity[i]
        if entity < 0:
            break
        pair = _position(layout.pair_object, first_pair, stop_pair, entity)
        if pair >= 0:
            for column in range(TURNOVER):
                features[i, _PAIR + column] = pairs[pair, column]
            for triple in range(layout.pair_triples[pair], layout.pair_triples[pair + 1]):
                for column in range(COUNTS if layout.relation[triple] == relation else 0):
                    features[i, column] = triples[triple, column]
        for role in range(layout.entity_roles[entity], layout.entity_roles[entity + 1]):
            features[i, _AFFINITY] += (
                affinity[layout.role_relation[role]] * roles[role, counted.SLOW]
            )
            for column in range(TURNOVER if layout.role_relation[role] == inverse else 0):
                features[i, _ROLE + column] = roles[role, column]
        features[i, _AFFINITY] = (features[i, _AFFINITY] + 1) / (entities[entity, counted.SLOW] + 1)
        for column in range(TURNOVER):
            features[i, _ENTITY + column] = entities[entity, column]
        for kind in range(_ROWS):
            for channel in range(CHANNELS):
                features[i, _MASS + kind * CHANNELS + channel] = mass[slots[entity], kind, channel]
        # Walking back from the candidate finds those that a hub's strongest links leave out.
        first_link = links.offsets[entity]
        for link in range(first_link, min(first_link + _LOOK_BACK, links.offsets[entity + 1])):
            slot = slots[links.object[link]]
            if slot >= 0 and links.object[link] != subject:
                for hop in range(2):
                    for channel in range(CHANNELS):
                        met = mass[slot, hop, channel] * links.second[link, channel]
                        features[i, _BACK + hop * CHANNELS + channel] += met
        features[i, _IS_SUBJECT] = entity == subject
        for n, block in enumerate((0, _PAIR, _ROLE)):
            features[i, _SHARES + n] = features[i, block + counted.SLOW] / (
                entities[entity, counted.SLOW] + 1
            )
