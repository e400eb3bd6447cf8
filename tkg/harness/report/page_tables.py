"""The run's tables as the page has them: sorted, and with links to their examples."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tkg.harness.report import tables
from tkg.harness.report.outcomes import headline_of
from tkg.harness.report.parts import IN_SUBSET, Condition, Part, in_slice, of_system
from tkg.harness.report.scored import ALL, Scored
from tkg.harness.values.table import Table

Cell = tuple[int, int]  # a row and a column

_LONG_WORD = 10  # letters


@dataclass(frozen=True)
class PageTable:
    table: Table
    links: dict[Cell, str] = field(default_factory=dict)
    is_shaded: bool = False  # by its scores, from the third column on

    @property
    def longest_words(self) -> list[int]:
        """Of each heading, in letters."""
        return [max(map(len, re.split(r"(?<=-)| ", name))) for name in self.table.header]

    def may_break(self, column: int) -> bool:
        """Inside a word of its heading, such as a model's name."""
        return self.longest_words[column] > _LONG_WORD

    @property
    def width(self) -> int:
        """About the fewest pixels that hold its columns side by side."""
        labels = self.table.label_columns
        cells = [max(map(len, column)) for column in zip(*self.table.rows, strict=True)]
        pairs = list(zip(self.longest_words, cells, strict=True))[labels:]
        return 130 * labels + sum(18 + max(9 * min(w, _LONG_WORD), 8 * n) for w, n in pairs)


def score_table(part: Part, standing: tables.Standing) -> PageTable:
    table = tables.score_table(standing, part.results)._replace(title=standing.title)
    links = {}
    for place, (system, row) in enumerate(zip(standing.systems, standing.rows, strict=True)):
        among = _among(row["slice"])
        links[place, 0] = part.link(of_system(system, "wrong"), *among)
        if row["errors"]:
            failed = part.link(of_system(system, "failed"), *among)
            links[place, table.header.index("Errors")] = failed
    return PageTable(table, links)


def pair_table(part: Part) -> PageTable:
    """In the order of the scores, with each system's closest rival first and shortcuts last."""
    plain = tables.comparison_table(part.whole)
    systems = {system.job.title: system for system in part.ranked}
    places = {title: place for place, title in enumerate(systems)}
    found = [
        (systems[test["better"]], systems[test["worse"]], test, row)
        for test, row in zip(part.whole.comparisons, plain.rows, strict=True)
        if test["better"] in systems
    ]
    found.sort(
        key=lambda each: (
            each[0].job.is_shortcut or each[1].job.is_shortcut,
            places[each[2]["better"]],
            each[2]["difference"],
        )
    )
    rows, links, bold, end = [], {}, set(), len(plain.header)
    for place, (higher, lower, test, row) in enumerate(found):
        ours, theirs = (
            headline_of(system, part.results.scoring)[system.slices[test["slice"]]]
            for system in (higher, lower)
        )
        rows.append([*row, f"{(ours > theirs).sum():,}", f"{(ours < theirs).sum():,}"])
        for column, how in ((0, "unlike"), (1, "unlike"), (end, "above"), (end + 1, "below")):
            links[place, column] = part.link(of_system(higher, f"{how}:{lower.job.title}"))
        if test["p_holm"] < 0.05:
            bold.add((place, end - 1))
    header = [*plain.header, "Wins", "Losses"]
    header[3] += " gap"
    table = plain._replace(title=part.title, header=header, rows=rows, bold=frozenset(bold))
    return PageTable(table, links)


def slice_tables(part: Part, metric: str) -> Iterator[PageTable]:
    for of_subset in (False, True) if part.ranked else ():
        for plain in tables.slice_tables(part.results, metric, of_subset=of_subset):
            ranked = part.standings[-of_subset].systems
            systems = [system for system in ranked if system.name in plain.header[2:]]
            order = [0, 1, *(plain.header.index(system.name, 2) for system in systems)]
            header, *rows = ([row[i] for i in order] for row in (plain.header, *plain.rows))
            table = Table(f"{part.title}: {plain.title}", header, rows)
            links = _slice_links(part, rows, systems, [IN_SUBSET] * of_subset)
            yield PageTable(table, links, is_shaded=True)


def _slice_links(
    part: Part, rows: list[list[str]], systems: list[Scored], among: list[Condition]
) -> dict[Cell, str]:
    links = {}
    for place, row in enumerate(rows):
        inside = in_slice(row[0]), *among
        links[place, 0] = part.link(*inside)
        for column, system in enumerate(systems, start=2):
            links[place, column] = part.link(*inside, of_system(system, "wrong"))
    return links


def titled(table: Table, data: str) -> PageTable:
    return PageTable(table._replace(title=f"{data}: {table.title}"))


def _among(slice_: str) -> list[Condition]:
    return [IN_SUBSET] * (slice_ != ALL)
