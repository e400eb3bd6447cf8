"""Breadth-first expansion from seed entities, along their dated statements."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tkg.benchmarks.mul2q.world import world_events
from tkg.benchmarks.wikidata.items import ANY_LANGUAGE, Item
from tkg.benchmarks.wikidata.open_ends import OpenEnds, is_open, needs_its_object
from tkg.benchmarks.wikidata.store import ItemStore
from tkg.core.progress import say
from tkg.errors import HarnessError
from tkg.graph.graph import EVENT_RELATION
from tkg.graph.read.table import tidied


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
        if not any(language in item.labels for item in self.items.values()):
            say(f"No entity has a label in {language!r}, so that table has other names.")
        rows = [[*map(names.__getitem__, f[:3]), *f[3:], *f[:3]] for f in sorted(self.facts)]
        return rows + [
            [name, EVENT_RELATION, name, str(event.start), str(event.end), "", "", ""]
            for name, event in world_events().items()
        ]

    def _names(self, language: str) -> dict[str, str]:
        """Namesakes keep their ids in their names, or a table would make one entity of them."""
        labels = {}
        for item in self.items.values():
            # Compared as the table's reader will see them.
            given = (tidied(item.labels.get(code, "")) for code in (language, ANY_LANGUAGE, "en"))
            labels[item.id] = next(filter(None, given), item.id)
        uses = Counter((id_[0], label) for id_, label in labels.items())
        return {
            i: label if uses[i[0], label] == 1 else f"{label} ({i})" for i, label in labels.items()
        }


def expand(store: ItemStore, seeds: Sequence[str], rounds: int, max_entities: int) -> Expansion:
    """Each round reads the statements of the entities that the round before has met."""
    found, frontier, visited = Expansion(), _seed_ids(store, seeds), set[str]()
    stated = set[tuple[str, ...]]()
    for number in range(1, rounds + 1):
        if (excess := len(visited) + len(frontier) - max_entities) > 0:
            say(f"--max-entities leaves {excess:,} entities of round {number} unread.")
        if not (frontier := frontier[: max_entities - len(visited)]):
            break
        visited.update(frontier)
        new = store.items(frontier)
        if number == 1:
            _report_seeds([id_ for id_ in frontier if id_ not in new], "ids of no entity")
        found.items |= new | {item.id: item for item in new.values()}
        stated |= {(item.id, *fact[:4]) for item in new.values() for fact in item.facts}
        met = dict.fromkeys(fact.object for item in new.values() for fact in item.facts)
        frontier = [id_ for id_ in met if id_ not in visited]
        entities = {id_ for fact in stated for id_ in (fact[0], fact[2])}
        relations = {fact[1] for fact in stated}
        found.growth.append(Growth(number, len(entities), len(relations), len(stated)))
        say(f"Round {number}: {len(entities):,} entities, {len(stated):,} facts")
    if not stated:
        raise HarnessError("The seed entities have no dated statements.")
    _settle_facts(store, found)
    return found


def _settle_facts(store: ItemStore, found: Expansion) -> None:
    """Adds the facts, with redirects merged and open ends settled, and what is only named."""
    subjects = {item.id: item for item in found.items.values()}.values()
    stated = [(item.id, fact) for item in subjects for fact in item.facts]
    unread = {id_ for _, fact in stated for id_ in fact[:2]} - found.items.keys()
    witnesses = unread & {fact.object for _, fact in stated if needs_its_object(fact)}
    outer = store.items(sorted(witnesses), sorted(unread - witnesses))
    read = found.items | {id_: item for id_, item in outer.items() if id_ in witnesses}
    # The statements of the outer entities are evidence only, and no part of the graph.
    found.items |= {i: found.items.get(item.id, Item(*item[:2])) for i, item in outer.items()}
    kept = [(subject, f) for subject, f in stated if all(id_ in found.items for id_ in f[:2])]
    if not kept:
        raise HarnessError(
            "Every dated statement names a property or an entity that the source lacks, such as "
            f"{min(unread - outer.keys())}. A filtered dump must keep them."
        )
    open_ends, outcomes = OpenEnds(read), Counter[str]()
    for subject, fact in kept:
        end = open_ends.end_of(subject, fact)
        found.facts.add((subject, *(found.items[id_].id for id_ in fact[:2]), fact.start, end))
        outcomes[end] += is_open(fact)
    counts = {
        "have no end, and count as ongoing": outcomes["ongoing"],
        "have no end but cannot be current, so their end is unknown": outcomes["unknown"],
        "name a property or an entity that the source lacks, and were left out": len(stated)
        - len(kept),
        "have starts and ends that cannot be paired, and were left out": sum(
            item.unpaired_facts for item in subjects
        ),
    }
    for outcome, count in counts.items():
        if count:
            say(f"{count:,} statements {outcome}.")


def _seed_ids(store: ItemStore, seeds: Sequence[str]) -> list[str]:
    titles = [seed for seed in seeds if not re.fullmatch(r"[Qq][1-9]\d*", seed)]
    ids = store.ids_of(titles)
    _report_seeds(
        [title for title in titles if not ids[title]], "no titles in the English Wikipedia"
    )
    found = (ids[seed] if seed in ids else seed.upper() for seed in seeds)
    return list(dict.fromkeys(filter(None, found)))


def _report_seeds(missing: list[str], fault: str) -> None:
    if missing:
        say(f"{len(missing)} seeds are {fault}: {'; '.join(missing[:5])}")
