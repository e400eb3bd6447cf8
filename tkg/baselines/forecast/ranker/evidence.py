"""The past facts that connect a query's subject with an answer, strongest first."""

import numpy as np

from tkg.baselines.forecast.history import History, Neighbours
from tkg.baselines.forecast.ranker.rules import Rules, band_of
from tkg.core.protocols import ReasoningPath
from tkg.graph.graph import Ints

_SHOWN = 5
_SEARCHED = 50  # of an entity's latest neighbours, for a path of three hops


def supporting_paths(
    past: History, rules: Rules, query: Ints, step: int, answer: int
) -> list[ReasoningPath]:
    """Direct facts by their rule's confidence; else the latest longer paths; else its own role."""
    subject, relation = query.tolist()
    own, theirs = past.past_of(subject), past.past_of(answer)
    direct = []
    for edge in np.flatnonzero(own.object == answer)[::-1].tolist():
        band = band_of(1 / (step - own.step.item(edge)))
        confidence = rules.confidence.item(relation, own.relation.item(edge), band)
        direct.append(ReasoningPath((own.fact.item(edge),), {"rule confidence": confidence}))
    if direct:
        return sorted(direct, key=lambda path: -path.figures["rule confidence"])[:_SHOWN]
    starts, ends = _latest_links(own), _latest_links(theirs)
    chains: list[tuple[int, ...]] = [
        (f, ends[middle]) for middle, f in starts.items() if middle in ends
    ]
    for middle, first in [] if chains else list(starts.items())[:_SEARCHED]:
        onward = _latest_links(past.past_of(middle))
        chains += [(first, onward[last], ends[last]) for last in onward.keys() & ends.keys()]
    if not chains:
        inverse = (relation + past.relations // 2) % past.relations
        chains = [(fact,) for fact in theirs.fact[theirs.relation == inverse].tolist()]
    # Fact ids are in time order, and a path is as stale as its oldest fact.
    return [ReasoningPath(chain, {}) for chain in sorted(chains, key=sorted, reverse=True)[:_SHOWN]]


def _latest_links(edges: Neighbours) -> dict[int, int]:
    """Each neighbour's latest fact, latest first."""
    objects, facts = edges.object[::-1], edges.fact[::-1]
    firsts = np.sort(np.unique(objects, return_index=True)[1])
    return dict(zip(objects[firsts].tolist(), facts[firsts].tolist(), strict=True))
