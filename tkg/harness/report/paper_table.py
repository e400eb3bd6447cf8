"""One table of systems by data sets, as a paper prints it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tkg.errors import unknown
from tkg.harness.report import tables
from tkg.harness.report.results import Results, Row
from tkg.harness.report.scored import Scored
from tkg.harness.values.job import qualified
from tkg.harness.values.table import Table

_LEADS = "*"


class _Block(NamedTuple):
    """The columns of one set of examples."""

    name: str
    part: Results
    rows: list[tuple[Scored, Row]]
    metrics: list[str]


def paper_table(reports: Sequence[Results], metrics: Sequence[str] = (), scale: int = 1) -> Table:
    """By default with every metric of each task."""
    known = dict.fromkeys(name for results in reports for name in results.scoring.metrics)
    if odd := [name for name in metrics if name not in known]:
        raise unknown("metric", odd[0], known)
    blocks = _blocks(reports, metrics)
    systems = [system for block in blocks for system, _ in block.rows]
    names = [system.name for system in sorted(systems, key=lambda s: s.job.is_shortcut)]
    names += [qualified(t, [why]) for results in reports for t, why in results.absent.items()]
    names = list(dict.fromkeys(names))
    columns = [(block, metric) for block in blocks for metric in block.metrics]
    cells = [_column(block, metric, scale) for block, metric in columns]
    rows = [[name, *(column.get(name, ("–", False))[0] for column in cells)] for name in names]
    best = {
        (row, place)
        for place, column in enumerate(cells, start=1)
        for row, name in enumerate(names)
        if column.get(name, ("", False))[1]
    }
    return Table(
        _caption(reports, blocks, rows, scale, bool(best)),
        ["System", *(tables.metric_name(metric) for _, metric in columns)],
        rows,
        groups=["", *(block.name for block, _ in columns)],
        bold=frozenset(best),
        label="-".join(dict.fromkeys(results.benchmark["name"] for results in reports)),
    )


def _blocks(reports: Sequence[Results], metrics: Sequence[str]) -> list[_Block]:
    blocks = []
    for part in (part for results in reports for part in results.by_benchmark()):
        own = [name for name in metrics or part.scoring.metrics if name in part.scoring.metrics]
        for standing in tables.standings(part):
            pairs = list(zip(standing.systems, standing.rows, strict=True))
            blocks += [_Block(standing.name, part, pairs, own)] * bool(pairs)
    # Two versions, splits or samples of one data set must not look alike.
    names = [block.name for block in blocks]
    return [
        block._replace(name=f"{block.name} ({number})") if names.count(block.name) > 1 else block
        for number, block in enumerate(blocks, start=1)
    ]


def _column(block: _Block, metric: str, scale: int) -> dict[str, tuple[str, bool]]:
    """Each system's cell, and whether it is the best."""
    rivals = [(s, row) for s, row in block.rows if not (s.job.is_shortcut or s.is_incomplete)]
    top = max((row["metrics"][metric] for _, row in rivals), default=None)
    cells = {}
    for system, row in block.rows:
        figures = row["metrics"][metric], *([row["sd"][metric]] if "sd" in row else [])
        text = " ± ".join(f"{x * scale:.{3 if scale == 1 else 1}f}" for x in figures)
        others = [other for other, _ in rivals if other is not system]
        is_best = len(rivals) > len(others) > 0 and row["metrics"][metric] == top
        # That one system beats every other is a single claim, so its tests need no adjustment.
        tests = (block.part.compare(system, other, metric, row["slice"]) for other in others)
        cells[system.name] = (
            text + _LEADS * (is_best and all(t["p"] < 0.05 for t in tests)),
            is_best,
        )
    return cells


def _caption(
    reports: Sequence[Results],
    blocks: list[_Block],
    rows: list[list[str]],
    scale: int,
    has_best: bool,
) -> str:
    def protocol(block: _Block) -> str:
        return block.part.scoring.protocol(block.part.info.config)

    def described(block: _Block) -> str:
        row, part = block.rows[0][1], block.part
        about = [f"{block.name}: {row['n']:,} {row['split']} {part.scoring.examples}"]
        about += ["a sample"] * bool(part.info.config["limit"])
        if re.search(r" \(\d+\)$", block.name):
            about.append(f"data {part.benchmark['fingerprint'][:8]}")
        return ", ".join(about + [protocol(block).lower()] * (len(protocols) > 1)) + "."

    cells = " ".join(cell for row in rows for cell in row[1:])
    seeds = sorted({len(s.seeds) for block in blocks for s, _ in block.rows} - {0})
    protocols = set(map(protocol, blocks))
    sentences = [
        f"Scores{f' × {scale}' * (scale != 1)}{max(map(tables.unfinished, reports))}.",
        *(f"{shared}." for shared in protocols if len(protocols) == 1),
        *map(described, blocks),
        *[f"± is the standard deviation over {' or '.join(map(str, seeds))} seeds."] * bool(seeds),
        *["The best system is in bold."] * has_best,
        *[f"{_LEADS}: ahead of every other (paired tests, p < 0.05)."] * (_LEADS in cells),
    ]
    return " ".join(sentences)
