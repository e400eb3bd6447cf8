"""The tables of a run as plain text cells, for the terminal and the report alike."""

from typing import NamedTuple

from tkg.harness.results import Results, Row
from tkg.harness.scoring import ALL, LLM_SUBSET, MAIN_METRICS, Scored
from tkg.harness.store import RunInfo

METRIC_NAMES = {"hits@1": "Hits@1", "hits@3": "Hits@3", "hits@10": "Hits@10", "mrr": "MRR"}

_RETRIEVAL = {
    "entity_f1": "Entity F1",
    "relation_f1": "Relation F1",
    "answer_recall": "Answer recall",
    "evidence_recall": "Evidence recall",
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
    return [each for part in results.by_benchmark() for each in _standings(part, info)]


def _standings(results: Results, info: RunInfo) -> list[Standing]:
    complete = complete_systems(results)
    name = f"{info.benchmark_of(complete[0].job)['name']}, {info.config['split']}"
    groups = [(name, complete, ALL)]
    if len(complete) < len(results.systems):
        groups.append((f"{name}, LLM subset", results.systems, LLM_SUBSET))
    found = [
        (title, [r for s in group if (r := results.row(s, slice_))])
        for title, group, slice_ in groups
    ]
    noun = "queries" if info.task == "forecast" else "questions"
    return [Standing(f"{title}: {rows[0]['n']:,} {noun}", rows) for title, rows in found if rows]


def headline(info: RunInfo) -> str:
    return MAIN_METRICS[info.task][0]


def published_for(info: RunInfo, title: str) -> float | None:
    """A system's own published figure, which is listed as "TITLE (source)"."""
    figures = (s for name, s in info.published.items() if name.rpartition(" (")[0] == title)
    return next(figures, {}).get(headline(info))


def score_table(standing: Standing, info: RunInfo) -> Table:
    first, *others = MAIN_METRICS[info.task]
    rows = [
        {
            "System": row["title"] + (" (gold links)" if "linking=gold" in row["variant"] else ""),
            METRIC_NAMES[first]: fraction(row["metrics"][first])
            + (f" ± {fraction(row['sd'][first])}" if "sd" in row else ""),
            "95% interval": "–".join(map(fraction, row["intervals"][first])),
            **{METRIC_NAMES[name]: fraction(row["metrics"][name]) for name in others},
            "Set F1": fraction(row["metrics"].get("set_f1")),
            "Answers": _mean(row["answers_given"]),
            "Errors": str(row["errors"]),
            f"Published {METRIC_NAMES[first]}": fraction(published_for(info, row["title"])),
        }
        for row in standing.rows
    ]
    return _without_empty_columns(standing.title, rows)


def slice_tables(results: Results, metric: str, *, of_subset: bool = False) -> list[Table]:
    """One for each benchmark: of the systems that answered all of it, or else of the others."""
    found = []
    for part in results.by_benchmark():
        complete = complete_systems(part)
        systems = [s for s in part.systems if any(s is c for c in complete) != of_subset]
        title = f"{METRIC_NAMES[metric]} by slice" + ", LLM subset" * of_subset
        found.append(_slice_table(part, systems, metric, title))
    return [table for table in found if table.rows]


def _slice_table(results: Results, systems: list[Scored], metric: str, name: str) -> Table:
    rows = []
    for slice_, members in (systems[0].slices if systems else {}).items():
        if slice_ not in (ALL, LLM_SUBSET):
            cells = [row["metrics"][metric] for s in systems if (row := results.row(s, slice_))]
            rows.append([slice_, f"{len(members):,}", *map(fraction, cells)])
    return Table(name, ["Slice", "n", *(system.job.title for system in systems)], rows)


def comparison_table(results: Results, info: RunInfo) -> Table:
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
    header = ["Higher", "Lower", "n", METRIC_NAMES[headline(info)], "95% interval", "p (Holm)"]
    return Table("Paired tests", header, rows, 2)


def system_table(results: Results) -> Table:
    rows = [
        {
            "System": system.job.system,
            "Variant": system.job.variant,
            **{text: fraction(row["metrics"].get(name)) for name, text in _RETRIEVAL.items()},
            "Tokens in": _mean(row["tokens"].get("prompt")),
            "Tokens out": _mean(row["tokens"].get("completion")),
            **{
                f"{stage.title()} s": f"{system.seconds[stage]:.0f}" for stage in ("fit", "predict")
            },
        }
        for system in results.systems
        if (row := results.row(system, ALL)) and not system.job.system.startswith("shortcut-")
    ]
    return _without_empty_columns("Systems", rows, 2 if any(r["Variant"] for r in rows) else 1)


def benchmark_table(info: RunInfo) -> Table:
    header = "", "Ours", "Published"
    rows = [dict(zip(header, figure, strict=True)) for figure in info.figures]
    return _without_empty_columns("The benchmark", rows)


def published_table(info: RunInfo) -> Table:
    rows = [
        {"System": name}
        | {METRIC_NAMES[m]: fraction(scores.get(m)) for m in MAIN_METRICS[info.task]}
        for name, scores in info.published.items()
    ]
    where = "for the whole test set" if info.task == "forecast" else "on other questions"
    return _without_empty_columns(f"Published, {where}", rows)


def _without_empty_columns(title: str, rows: list[dict[str, str]], labels: int = 1) -> Table:
    header = [name for name in (rows[0] if rows else ()) if any(row[name] for row in rows)]
    return Table(title, header, [[row[name] for name in header] for row in rows], labels)


def _mean(value: float | None) -> str:
    return "" if value is None else f"{value:.1f}"


def fraction(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"
