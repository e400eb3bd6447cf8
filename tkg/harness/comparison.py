"""Several runs side by side. Only those on the very same examples share a table or a test."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from tkg.harness import tables
from tkg.harness.results import Results, results_of, scored_jobs
from tkg.harness.scoring import Scored
from tkg.harness.store import RunFolder, RunInfo
from tkg.harness.study import study_table
from tkg.harness.tables import Table

_PROTOCOL = "split", "limit", "llm_subset", "filter", "steps"

Group = tuple[RunInfo, Results]


def compared(paths: Sequence[Path]) -> list[Group]:
    paths = list({path.resolve(): path for path in paths}.values())
    names = [path.resolve().name for path in paths]
    names = names if len(set(names)) == len(names) else list(map(str, paths))
    infos: dict[object, RunInfo] = {}
    scored: dict[object, list[Scored]] = defaultdict(list)
    for name, folder in zip(names, map(RunFolder.open, paths), strict=True):
        config = folder.info.config
        for entry in scored_jobs(folder):
            job, benchmark = entry.job, folder.info.benchmark_of(entry.job)
            key = benchmark["fingerprint"], *map(config.get, _PROTOCOL)
            own = config | {"benchmark": benchmark}
            info = infos.setdefault(key, folder.info.model_copy(update={"config": own}))
            info.config["llm_systems"] = sorted(
                {*info.config["llm_systems"], *config["llm_systems"]}
            )
            job.label = ", ".join(filter(None, [job.label, name if len(paths) > 1 else ""]))
            job.benchmark = None
            scored[key].append(entry)
    return [(info, results_of(scored[key], info)) for key, info in infos.items()]


def study_tables(paths: Sequence[Path]) -> list[Table]:
    studies = [folder for folder in map(RunFolder.open, paths) if folder.info.study]
    return [study_table(results_of(scored_jobs(f), f.info), f.info) for f in studies]


def summary_tables(groups: Sequence[Group]) -> list[Table]:
    found = []
    for info, results in groups:
        own = [tables.score_table(each, info) for each in tables.standings(results, info)]
        own.append(tables.comparison_table(results, info))
        version = f" (data {info.config['benchmark']['fingerprint'][:8]})" * (len(groups) > 1)
        found += [table._replace(title=table.title + version) for table in own if table.rows]
    return found


def flat_rows(groups: Sequence[Group]) -> list[dict[str, object]]:
    """Every row of the results, with one value in each cell."""
    plain = "title", "system", "variant", "benchmark", "fingerprint", "split", "seed", "slice", "n"
    return [
        {key: row[key] for key in (*plain, "errors")}
        | row["metrics"]
        | {
            f"{metric} {end}": value
            for metric, ends in row["intervals"].items()
            for end, value in zip(("low", "high"), ends, strict=True)
        }
        | {f"{stage} seconds": seconds for stage, seconds in row["seconds"].items()}
        for _, results in groups
        for row in results.rows
    ]
