"""The tables of a run."""

from typing import NamedTuple

from tkg.harness.report.results import Results, Row
from tkg.harness.report.scored import ALL, LLM_SUBSET, Scored
from tkg.harness.values.job import qualified
from tkg.harness.values.table import Table

METRIC_NAMES = {"hits@1": "Hits@1", "hits@3": "Hits@3", "hits@10": "Hits@10", "mrr": "MRR"}

_RETRIEVAL = {
    "entity_f1": "Entity F1",
    "relation_f1": "Relation F1",
    "answer_recall": "Answer recall",
    "evidence_recall": "Evidence recall",
}


_LEAST_P = 1e-4  # that is printed as a number


class Standing(NamedTuple):
    """Systems that answered the same questions."""

    name: str  # of the data, with any protocol other than the default
    title: str
    systems: list[Scored]
    rows: list[Row]


def on_all_examples(results: Results) -> list[Scored]:
    """The systems that were asked all the run's examples, and not only the LLM subset."""
    most = max((len(system.records) for system in results.systems), default=0)
    return [system for system in results.systems if len(system.records) == most]


def standings(results: Results) -> list[Standing]:
    return [each for part in results.by_benchmark() or [results] for each in _standings(part)]


def _standings(results: Results) -> list[Standing]:
    about, whole = results.benchmark, on_all_examples(results)
    groups = [("", whole, ALL)]
    if len(whole) < len(results.systems):
        groups.append((", LLM subset", results.systems, LLM_SUBSET))
    found = []
    for part, systems, slice_ in groups:
        rows = [row for system in systems if (row := results.row(system, slice_))]
        size = f": {rows[0]['n']:,} {results.scoring.examples}" if rows else ""
        if rows and rows[0]["clusters"] == 1:
            size += f" of one {results.scoring.cluster}, which tell nothing of others"
        name = ", ".join([about["name"], *about.get("protocol", ())]) + part
        title = ground(results) + part + size + unfinished(results)
        found.append(Standing(name, title, systems, rows))
    return found


def ground(results: Results) -> str:
    """The data, the split, and any protocol other than the default."""
    about = results.benchmark
    return ", ".join([about["name"], results.info.config["split"], *about.get("protocol", ())])


def unfinished(results: Results) -> str:
    """For the end of a title."""
    is_so = results.absent or any(system.is_incomplete for system in results.systems)
    return " (unfinished run)" if is_so else ""


def score_tables(results: Results) -> list[Table]:
    return [score_table(standing, results) for standing in standings(results)]


def score_table(standing: Standing, results: Results) -> Table:
    first, *others = results.scoring.metrics
    rows = [
        {
            "System": row["name"],
            metric_name(first): fraction(row["metrics"][first])
            + (f" ± {fraction(row['sd'][first])}" if "sd" in row else ""),
            "95% interval": "–".join(map(fraction, row["intervals"][first])),
            **{metric_name(name): fraction(row["metrics"][name]) for name in others},
            "Set F1": fraction(row["metrics"].get("set_f1")),
            "Answers": _mean(row["answers_given"]),
            "Cut off": str(row["cut_off"] or ""),
            "Empty": str(row["empty"] or ""),
            "Errors": str(row["errors"]),
        }
        for row in standing.rows
    ]
    rows += [{"System": qualified(name, [why])} for name, why in results.absent.items()]
    return _without_empty_columns(standing.title, rows)


def slice_tables(results: Results, metric: str, *, of_subset: bool = False) -> list[Table]:
    """One for each benchmark: of the systems that answered all of it, or else of the others."""
    found = []
    for part in results.by_benchmark():
        whole = on_all_examples(part)
        systems = [s for s in part.systems if (s in whole) != of_subset]
        title = f"{metric_name(metric)} by slice" + ", LLM subset" * of_subset
        found.append(_slice_table(part, systems, metric, title))
    return [table for table in found if table.rows]


def _slice_table(results: Results, systems: list[Scored], metric: str, name: str) -> Table:
    rows = []
    for slice_, members in (systems[0].slices if systems else {}).items():
        if slice_ not in (ALL, LLM_SUBSET):
            cells = [row["metrics"][metric] for s in systems if (row := results.row(s, slice_))]
            rows.append([slice_, f"{len(members):,}", *map(fraction, cells)])
    return Table(name, ["Slice", "n", *(system.name for system in systems)], rows)


def comparison_table(results: Results) -> Table:
    names = {system.job.title: system.name for system in results.systems}
    rows = [
        [
            names[test["better"]],
            names[test["worse"]],
            f"{test['n']:,}",
            f"{test['difference']:+.3f}",
            " to ".join(f"{end:+.3f}" for end in test["interval"]),
            *map(p_value, (test["p"], test["p_holm"])),
        ]
        for test in results.comparisons
    ]
    metric = metric_name(results.scoring.headline)
    header = ["Higher", "Lower", "n", metric, "95% interval", "p", "p (Holm)"]
    return Table("Paired tests", header, rows, 2)


def system_table(results: Results) -> Table:
    rows = [
        {
            "System": system.name,
            **{text: fraction(row["metrics"].get(name)) for name, text in _RETRIEVAL.items()},
            "Tokens in": _mean(row["tokens"].get("prompt")),
            "Tokens out": _mean(row["tokens"].get("completion")),
            **{
                f"{stage.title()} s": f"{system.seconds[stage]:.0f}" for stage in ("fit", "predict")
            },
        }
        for system in results.systems
        if (row := results.row(system, ALL)) and not system.job.is_shortcut
    ]
    return _without_empty_columns("Systems", rows)


def benchmark_table(results: Results) -> Table:
    header = "", "Ours", "Published"
    rows = [dict(zip(header, figure, strict=True)) for figure in results.info.figures]
    return _without_empty_columns("The benchmark", rows)


def published_table(results: Results) -> Table:
    """Apart from ours, so that no reader takes one for the other."""
    rows = [
        {"System": name}
        | {metric_name(m): fraction(scores.get(m)) for m in results.scoring.metrics}
        for name, scores in results.info.published.items()
    ]
    return _without_empty_columns(f"Published, {results.scoring.published_for}", rows)


def _without_empty_columns(title: str, rows: list[dict[str, str]]) -> Table:
    header = [name for name in (rows[0] if rows else ()) if any(row.get(name) for row in rows)]
    return Table(title, header, [[row.get(name, "") for name in header] for row in rows])


def metric_name(metric: str) -> str:
    return METRIC_NAMES.get(metric, metric)


def p_value(p: float) -> str:
    return f"{p:.4f}" if p >= _LEAST_P else f"< {_LEAST_P}"


def _mean(value: float | None) -> str:
    return "" if value is None else f"{value:.1f}"


def fraction(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"
