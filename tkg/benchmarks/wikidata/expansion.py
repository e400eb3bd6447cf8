"""Breadth-first expansion from seed entities, along their dated statements."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tkg.benchmarks.mul2q.world import world_events
from tkg.benchmarks.wikidata.items import ANY_LANGUAGE, Item
from tkg.benchmarks.wikidata.store import ItemStore
from tkg.core.progress import say
from tkg.errors import HarnessError
from tkg.graph.graph import EVENT_RELATION


class Growth(NamedTuple):
    round: int
    entities: int
    relations: int
    facts: int


@dataclass
class Expansion:
    items: dict[str, Item] = field(default_factory=dict)  # by the id under which each was met
    facts: set[tuple[str, ...]] = field(default_factory=set)  # ids, start and end
    growth: list[Growth] = field(default_factory=list)

    def rows(self, language: str) -> list[list[str]]:
        """Facts by name, with their ids, and the world events."""
        names = self._names(language)
        facts = {
            (*(self.items[id_].id for id_ in fact[:3]), *fact[3:])
            for fact in self.facts
            if all(id_ in self.items for id_ in fact[:3])  # the others point to deleted entities
        }
        rows = [[*(names[id_] for id_ in fact[:3]), *fact[3:], *fact[:3]] for fact in sorted(facts)]
        return rows + [
            [name, EVENT_RELATION, name, str(event.start), str(event.end), "", "", ""]
            for name, event in world_events().items()
        ]

    def _names(self, language: str) -> dict[str, str]:
        """Namesakes keep their ids in their names, or a table would make one entity of them."""
        labels = {
            item.id: next(
                filter(None, map(item.labels.get, (language, ANY_LANGUAGE, "en"))), item.id
            )
            for item in self.items.values()
        }
        uses = Counter((id_[0], label) for id_, label in labels.items())
        return {
            i: label if uses[i[0], label] == 1 else f"{label} ({i})" for i, label in labels.items()
        }


def expand(store: ItemStore, seeds: Sequence[str], rounds: int, max_entities: int) -> Expansion:
    """Each round reads the statements of the entities that the round before has met."""
    found, frontier, visited = Expansion(), _seed_ids(store, seeds), set[str]()
    for number in range(1, rounds + 1):
        if not (frontier := frontier[: max_entities - len(visited)]):
            break
        visited.update(frontier)
        new = store.items(frontier, facts=True)
        found.items |= new
        found.facts |= {(item.id, *fact) for item in new.values() for fact in item.facts}
        found.items |= {item.id: item for item in new.values()}
        met = dict.fromkeys(fact[1] for item in new.values() for fact in item.facts)
        frontier = [id_ for id_ in met if id_ not in visited]
        entities = {id_ for fact in found.facts for id_ in (fact[0], fact[2])}
        relations = {fact[1] for fact in found.facts}
        found.growth.append(Growth(number, len(entities), len(relations), len(found.facts)))
        say(f"Round {number}: {len(entities):,} entities, {len(found.facts):,} facts")
    if not found.facts:
        raise HarnessError("The seed entities have no dated statements.")
    unnamed = {id_ for fact in found.facts for id_ in fact[:3]} - set(found.items)
    found.items |= store.items(sorted(unnamed), facts=False)
    return found


def _seed_ids(store: ItemStore, seeds: Sequence[str]) -> list[str]:
    titles = [seed for seed in seeds if not re.fullmatch(r"[Qq][1-9]\d*", seed)]
    ids = store.ids_of(titles)
    if missing := [title for title in titles if not ids[title]]:
        say(
            f"{len(missing)} seeds are no titles in the English Wikipedia: {'; '.join(missing[:5])}"
        )
    found = (ids[seed] if seed in ids else seed.upper() for seed in seeds)
    return list(dict.fromkeys(filter(None, found)))
