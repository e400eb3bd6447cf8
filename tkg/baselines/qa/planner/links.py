"""How entities are joined. A link is 2 × a relation, + 1 where it is seen from the object."""

from functools import lru_cache

import numpy as np

from tkg.graph.graph import Graph, Ints, Side, distinct
from tkg.graph.plans.plan import Plan, When

_REMEMBERED = 1 << 14  # pairs; the readings of one question keep trying the same ones


def side_of(link: int) -> Side:
    return "object" if link & 1 else "subject"


def lookup_along(
    link: int, entity: int | Plan, other: int | Plan | None, when: When | None = None
) -> Plan:
    """The facts from an entity along a link, answered by the entity at their far end."""
    if link & 1:
        return Plan(other, link >> 1, entity, "subject", when)
    return Plan(entity, link >> 1, other, "object", when)


class LinkIndex:
    def __init__(self, graph: Graph) -> None:
        self.entities, self.count = len(graph.keys), 2 * len(graph.relations)
        forward = 2 * graph.relation.astype(np.int64)
        linking = graph.subject != graph.object
        near = np.concatenate([graph.subject, graph.object[linking]]).astype(np.int64)
        far = np.concatenate([graph.object, graph.subject[linking]])
        link = np.concatenate([forward, forward[linking] + 1])
        keys = distinct((near * self.entities + far) * self.count + link)
        self._pairs, self._links = np.divmod(keys, self.count)
        self._offsets = self._pairs.searchsorted(np.arange(self.entities + 1) * self.entities)
        self._of: dict[int, list[int]] = {}
        self.between = lru_cache(_REMEMBERED)(self._between)
        # Some pairs of entities are joined in more ways than can all be tried.
        self.is_dense = bool((self._pairs[8:] == self._pairs[:-8]).any())
        longest_unit = np.array([0, 365, 30, 0])[graph.start_kind]  # in days, less one
        self.has_intervals = bool((graph.end.astype(np.int64) - graph.start > longest_unit).any())

    def of(self, entity: int) -> list[int]:
        if entity not in self._of:
            links = self._links[self._offsets[entity] : self._offsets[entity + 1]]
            self._of[entity] = np.unique(links).tolist()
        return self._of[entity]

    def _between(self, near: int, far: int) -> list[int]:
        pair = near * self.entities + far
        first = self._pairs.searchsorted(pair)
        if first == len(self._pairs) or self._pairs[first] != pair:
            return []
        return self._links[first : self._pairs.searchsorted(pair, "right")].tolist()

    def neighbours(self, entity: int, most: int) -> Ints | None:
        """The entities joined to one, unless there are more than `most` ways in all."""
        first, stop = self._offsets[entity : entity + 2]
        return np.unique(self._pairs[first:stop] % self.entities) if stop - first <= most else None
