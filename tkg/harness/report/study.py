"""A study's figures: each system's score at each variant or slice, and the published ones."""

from collections import defaultdict
from typing import NamedTuple

from tkg.harness.report import tables
from tkg.harness.report.results import Results
from tkg.harness.report.scored import ALL, Scored
from tkg.harness.values.job import qualified, title
from tkg.harness.values.table import Table


class Point(NamedTuple):
    value: float
    sd: float | None  # over seeds
    qualifiers: list[str]  # those that do not hold for its whole series
    published: float | None


class Series(NamedTuple):
    system: str
    name: str  # with its qualifiers
    points: dict[str, Point]  # by the study's step


def study_series(results: Results) -> list[Series]:
    by_system: dict[str, list[Scored]] = defaultdict(list)
    for system in results.systems if results.info.study else ():
        by_system[system.job.title if results.info.study_slice else system.job.system].append(
            system
        )
    found = (_series(results, name, members) for name, members in by_system.items())
    return [series for series in found if series.points]


def _series(results: Results, name: str, members: list[Scored]) -> Series:
    metric, sliced, points = results.scoring.headline, results.info.study_slice, {}
    common = [q for q in members[0].qualifiers if all(q in other.qualifiers for other in members)]
    published = {key.rpartition(" (")[0]: s for key, s in results.info.published.items()}
    for system in members:
        if sliced:
            steps = {s.partition("=")[2]: s for s in system.slices if s.startswith(f"{sliced}=")}
        else:
            steps = {system.job.label: ALL} if system.job.label else {}
        for step, slice_ in steps.items():
            if row := results.row(system, slice_):
                points[step] = Point(
                    row["metrics"][metric],
                    row.get("sd", {}).get(metric),
                    # An ablation's step says itself which parts it lacks.
                    [q for q in system.qualifiers if q not in common and not q.startswith("no ")],
                    published.get(title(name, slice_ if sliced else step), {}).get(metric),
                )
    return Series(name, qualified(name, common), points)


def steps_of(series: list[Series]) -> list[str]:
    return list(dict.fromkeys(step for each in series for step in each.points))


def study_table(results: Results) -> Table:
    series, scoring = study_series(results), results.scoring
    steps, rows = steps_of(series), []
    for system, name, points in series:
        own = list(map(points.get, steps))
        rows.append([name, *(_cell(point) if point else "" for point in own)])
        if any(published := [tables.fraction(point and point.published) for point in own]):
            rows.append([f"{system}, published {scoring.published_for}", *published])
    name = f"{tables.metric_name(scoring.headline)} by {results.info.study.lower()}"
    return Table(name + tables.unfinished(results), ["System", *steps], rows)


def _cell(point: Point) -> str:
    figures = " ± ".join(filter(None, map(tables.fraction, (point.value, point.sd))))
    return qualified(figures, point.qualifiers)
