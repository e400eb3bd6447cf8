"""Several runs side by side. Only those on the very same examples share a table or a test."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tkg.harness.report import tables
from tkg.harness.report.results import Results, results_of
from tkg.harness.report.study import study_table
from tkg.harness.values.job import title
from tkg.harness.values.run import StoredRun
from tkg.harness.values.table import Table

_PROTOCOL = "split", "limit", "llm_subset", "filter", "steps"


def compared(runs: Sequence[StoredRun]) -> list[Results]:
    """Each system's title then ends in the name of its run."""
    if len(runs) == 1:
        return [results_of(runs[0])]
    names = [run.path.resolve().name for run in runs]
    names = names if len(set(names)) == len(names) else [str(run.path) for run in runs]
    groups: dict[object, list[Results]] = defaultdict(list)
    for name, run in zip(names, runs, strict=True):
        whole = results_of(run)
        for part in whole.by_benchmark() or [whole]:
            examples = part.benchmark["fingerprint"], *part.benchmark.get("protocol", ())
            groups[examples, *map(run.info.config.get, _PROTOCOL)].append(_named(part, name))
    return [_joined(parts) for parts in groups.values()]


def _named(results: Results, run: str) -> Results:
    systems = [system.labelled(run) for system in results.systems]
    absent = {title(name, run): why for name, why in results.absent.items()}
    return replace(results, systems=systems, absent=absent)


def _joined(parts: list[Results]) -> Results:
    published = {name: s for part in parts for name, s in part.info.published.items()}
    return replace(
        parts[0],
        info=parts[0].info.model_copy(update={"published": published}),
        systems=[system for part in parts for system in part.systems],
        absent={name: why for part in parts for name, why in part.absent.items()},
        has_subset=any(part.has_subset for part in parts),
    )


def summary_tables(runs: Sequence[StoredRun], groups: Sequence[Results]) -> list[Table]:
    studied = groups if len(runs) == 1 else [results_of(run) for run in runs if run.info.study]
    found = list(map(study_table, studied))
    for results in groups:
        own = [*tables.score_tables(results), tables.comparison_table(results)]
        own += [] if results.info.study else [tables.published_table(results)]
        version = f" (data {results.benchmark['fingerprint'][:8]})" * (len(groups) > 1)
        found += [table._replace(title=table.title + version) for table in own]
    return [table for table in found if table.rows]


def flat_rows(groups: Sequence[Results]) -> list[dict[str, object]]:
    """Every row of the results, with one value in each cell, and a row for each absent system."""
    plain = "title", "system", "variant", "benchmark", "fingerprint", "split", "seed", "slice", "n"
    scored = [
        {key: row[key] for key in (*plain, "errors")}
        | row["metrics"]
        | {
            f"{metric} {end}": value
            for metric, ends in row["intervals"].items()
            for end, value in zip(("low", "high"), ends, strict=True)
        }
        | {f"{stage} seconds": seconds for stage, seconds in row["seconds"].items()}
        | {"status": row["status"]}
        for results in groups
        for row in results.rows
    ]
    return scored + [
        {"title": name, "benchmark": results.benchmark["name"], "status": why}
        for results in groups
        for name, why in results.absent.items()
    ]
