"""The sets of examples that a page or a folder of figures covers, each with a name of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from tkg.harness.report import tables
from tkg.harness.report.results import Results
from tkg.harness.report.scored import Scored

Condition = tuple[str, str]  # who or which slice, and what holds of it: see `conditions.js`

IN_SUBSET: Condition = "slice:LLM subset", "is:yes"


@dataclass(frozen=True)
class Part:
    """One data set under one protocol."""

    name: str
    results: Results
    whole: Results  # with the other parts, over which its paired tests are adjusted
    colours: dict[str, int]  # by title, the same in every part; shortcuts have none

    @property
    def title(self) -> str:
        return f"{self.name}, {self.results.info.config['split']}"

    @cached_property
    def standings(self) -> list[tables.Standing]:
        """Each with its best system first."""
        metric, found = self.results.scoring.headline, []
        for standing in tables.standings(self.results):
            pairs = zip(standing.systems, standing.rows, strict=True)
            best_first = sorted(pairs, key=lambda pair: -pair[1]["metrics"][metric])
            systems, rows = [pair[0] for pair in best_first], [pair[1] for pair in best_first]
            title = standing.title.replace(tables.ground(self.results), self.title, 1)
            found.append(standing._replace(title=title, systems=systems, rows=rows))
        return found

    @property
    def ranked(self) -> list[Scored]:
        """Every system, by its score on the examples that all of them answered."""
        return self.standings[-1].systems

    def colour(self, system: Scored) -> int | None:
        return self.colours.get(system.job.title)

    def link(self, *conditions: Condition) -> str:
        """To the page's examples of which all the conditions hold."""
        pairs = [pair for who, what in conditions for pair in (("who", who), ("is", what))]
        return "#examples?" + urlencode([("data", self.name), *pairs], safe=":")


def parts_of(reports: Sequence[Results]) -> list[Part]:
    found = [(part, whole) for whole in reports for part in whole.by_benchmark() or [whole]]
    titles = (s.job.title for whole in reports for s in whole.systems if not s.job.is_shortcut)
    colours = {title: number for number, title in enumerate(dict.fromkeys(titles))}
    names = [", ".join([p.benchmark["name"], *p.benchmark.get("protocol", ())]) for p, _ in found]
    return [
        Part(f"{name} ({number})" if names.count(name) > 1 else name, *pair, colours)
        for number, (name, pair) in enumerate(zip(names, found, strict=True), start=1)
    ]


def of_system(system: Scored, outcome: str) -> Condition:
    return f"system:{system.job.title}", outcome


def in_slice(slice_: str) -> Condition:
    dimension, _, value = slice_.partition("=")
    return f"slice:{dimension}", f"is:{value}"
