"""Several runs together. Only scores on the very same examples share a table or a test."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tkg.harness.report.results import Results, results_of
from tkg.harness.report.scored import answers_of
from tkg.harness.values.job import Job
from tkg.harness.values.outcome import Record
from tkg.harness.values.run import StoredRun

_PROTOCOL = "split", "limit", "filter", "steps"


class _Found(NamedTuple):
    """A job of one of the runs, done or not."""

    job: Job
    records: list[Record] | None
    run: StoredRun
    run_name: str

    @property
    def identity(self) -> object:
        """All but the seed. Format 1 has no keys, so its settings and versions stand in."""
        info = self.run.info
        stand_in = info.config["systems"].get(self.job.title), info.versions
        return self.job.variant, self.job.system_key or repr(stand_in)


def compared(runs: Sequence[StoredRun]) -> list[Results]:
    """One for each data set and protocol. Runs that differ only in their seeds are pooled."""
    if len(runs) == 1:
        return list(map(results_of, runs[0].by_data()))
    names = [run.path.resolve().name for run in runs]
    names = names if len(set(names)) == len(names) else [str(run.path) for run in runs]
    groups: dict[object, list[_Found]] = defaultdict(list)
    for name, whole in zip(names, runs, strict=True):
        for run in whole.by_data():
            done = {job.file: (job, records) for job, records in run.predictions}
            for job, records in ({j.file: (j, None) for j in run.info.planned} | done).values():
                about, config = run.info.benchmark_of(job), run.info.config
                examples = about["fingerprint"], config["llm_subset"], *about.get("protocol", ())
                groups[examples, *map(config.get, _PROTOCOL)].append(
                    _Found(job, records, run, name)
                )
    return [results_of(_joined(found)) for found in groups.values()]


def with_studies_whole(runs: Sequence[StoredRun]) -> list[Results]:
    """Likewise, but a study stays by itself, since its steps may be on different examples."""
    studies = [results for run in runs if run.info.study for results in compared([run])]
    return [*compared([run for run in runs if not run.info.study]), *studies]


def _joined(found: list[_Found]) -> StoredRun:
    by_title: dict[str, list[_Found]] = defaultdict(list)
    for each in found:
        by_title[each.job.title].append(each)
    kept = [each for namesakes in by_title.values() for each in _told_apart(namesakes)]
    first, infos = found[0], [each.run.info for each in found]
    config = first.run.info.config | {
        "benchmark": first.run.info.benchmark_of(first.job),
        "systems": {e.job.title: {} for e in kept if not e.job.is_shortcut},
        "llm_systems": [title for info in infos for title in info.config["llm_systems"]],
    }
    jobs = [each.job.model_copy(update={"benchmark": None}) for each in kept]
    predictions = [(job, e.records) for job, e in zip(jobs, kept, strict=True) if e.records]
    update = {
        "format": max(info.format for info in infos),
        "config": config,
        "published": {name: s for info in infos for name, s in info.published.items()},
        "planned": jobs,
        "jobs": [job for job, _ in predictions],
        "failures": {title: why for info in infos for title, why in info.failures.items()},
    }
    return replace(
        first.run, info=first.run.info.model_copy(update=update), predictions=predictions
    )


def _told_apart(namesakes: list[_Found]) -> list[_Found]:
    """Jobs of one title are pooled where they are one system. Else each names its runs."""
    pools: list[dict[int, _Found]] = []
    for each in namesakes:
        pool = next((pool for pool in pools if _fits(each, pool)), None)
        if pool is None:
            pools.append({each.job.seed: each})
        elif each.records or each.job.seed not in pool:
            pool[each.job.seed] = each
    if len(pools) == 1:
        return list(pools[0].values())
    return [
        each._replace(
            job=each.job.labelled(" + ".join(dict.fromkeys(e.run_name for e in pool.values())))
        )
        for pool in pools
        for each in pool.values()
    ]


def _fits(found: _Found, pool: dict[int, _Found]) -> bool:
    twin = pool.get(found.job.seed)
    if twin and twin.records and found.records:
        is_copy = answers_of(twin.records) == answers_of(found.records)
        return is_copy and (found.job.is_shortcut or twin.identity == found.identity)
    return found.job.is_shortcut or next(iter(pool.values())).identity == found.identity
