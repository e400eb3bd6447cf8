"""The tables of a run as plain text cells, for the terminal and the report alike."""

from typing import NamedTuple

from tkg.harness.results import Results, Row
from tkg.harness.scoring import ALL, LLM_SUBSET, Scored
from tkg.harness.store import RunInfo

_RETRIEVAL = {
    "entity_f1": "Entity F1",
    "relation_f1": "Relation F1",
    "answer_recall": "Answer recall",
}


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    label_columns: int = 1  # the leading columns that hold words, not figures


class Standing(NamedTuple):
    """Systems that answered the same questions."""

    title: str
    rows: list[Row]


def complete_systems(results: Results) -> list[Scored]:
    """Those that answered all the run's questions, and not only the LLM subset."""
    most = max((len(system.records) for system in results.systems), default=0)
    return [system for system in results.systems if len(system.records) == most]


def standings(results: Results, info: RunInfo) -> list[Standing]:
    complete = complete_systems(results)
    name = f"{info.config['benchmark']['name']}, {info.config['split']}"
    groups = [(name, complete, ALL)]
    if len(complete) < len(results.systems):
        groups.append((f"{name}, LLM subset", results.systems, LLM_SUBSET))
    found = [
        (title, [r for s in group if (r := results.row(s, slice_))])
        for title, group, slice_ in groups
    ]
    return [Standing(f"{title}: {rows[0]['n']:,} questions", rows) for title, rows in found if rows]


def score_table(standing: Standing) -> Table:
    header = ["System", "Hits@1", "95% interval", "Hits@10", "MRR", "Set F1", "Answers", "Errors"]
    rows = [
        [
            row["system"] + (" (gold links)" if "linking=gold" in row["variant"] else ""),
            _fraction(row["metrics"]["hits@1"]),
            "–".join(map(_fraction, row["intervals"]["hits@1"])),
            *(_fraction(row["metrics"].get(name)) for name in ("hits@10", "mrr", "set_f1")),
            "" if row["answers_given"] is None else f"{row['answers_given']:.1f}",
            str(row["errors"]),
        ]
        for row in standing.rows
    ]
    return Table(standing.title, header, rows)


def slice_table(results: Results, systems: list[Scored], metric: str, name: str) -> Table:
    rows = []
    for slice_, members in (systems[0].slices if systems else {}).items():
        if slice_ not in (ALL, LLM_SUBSET):
            cells = [row["metrics"][metric] for s in systems if (row := results.row(s, slice_))]
            rows.append([slice_, f"{len(members):,}", *map(_fraction, cells)])
    return Table(name, ["Slice", "n", *(system.system for system in systems)], rows)


def comparison_table(results: Results) -> Table:
    rows = [
        [
            test["better"],
            test["worse"],
            f"{test['n']:,}",
            f"{test['difference']:+.3f}",
            " to ".join(f"{end:+.3f}" for end in test["interval"]),
            f"{test['p_holm']:.4f}",
        ]
        for test in results.comparisons
    ]
    header = ["Higher", "Lower", "n", "Hits@1", "95% interval", "p (Holm)"]
    return Table("Paired tests", header, rows, 2)


def system_table(results: Results) -> Table:
    rows = [
        [
            system.system,
            system.variant,
            *(_fraction(row["metrics"].get(name)) for name in _RETRIEVAL),
            *(f"{system.seconds[stage]:.0f}" for stage in ("fit", "predict")),
        ]
        for system in results.systems
        if (row := results.row(system, ALL)) and not system.system.startswith("shortcut-")
    ]
    header = ["System", "Variant", *_RETRIEVAL.values(), "Fit s", "Predict s"]
    return Table("Linking, retrieval and time", header, rows, 2)


def benchmark_table(info: RunInfo) -> Table:
    rows = [list(figure) for figure in info.figures]
    return Table("The benchmark", ["", "Ours", "Published"], rows)


def published_table(info: RunInfo) -> Table:
    rows = [
        [name, *(_fraction(scores.get(metric)) for metric in ("hits@1", "hits@10"))]
        for name, scores in info.published.items()
    ]
    return Table("Published, on other questions", ["System", "Hits@1", "Hits@10"], rows)


def _fraction(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"
