"""A study's figures: each system's score at each variant or slice, beside the published one."""

from typing import NamedTuple

from tkg.harness import tables
from tkg.harness.results import Results
from tkg.harness.scoring import ALL
from tkg.harness.store import RunInfo, title
from tkg.harness.tables import Table


class Point(NamedTuple):
    value: float
    sd: float | None  # over seeds
    published: float | None


def study_points(results: Results, info: RunInfo) -> dict[str, dict[str, Point]]:
    """System → the study's step → its point."""
    metric = tables.headline(info)
    points: dict[str, dict[str, Point]] = {}
    for system in results.systems if info.study else ():
        job = system.job
        if info.study_slice:
            steps = [s for s in system.slices if s.partition("=")[0] == info.study_slice]
            name, slices = job.title, {s.partition("=")[2]: s for s in steps}
        else:
            name, slices = job.system, {job.label: ALL} if job.label else {}
        for step, slice_ in slices.items():
            if row := results.row(system, slice_):
                listed_as = title(name, step if slice_ == ALL else slice_)
                points.setdefault(name, {})[step] = Point(
                    row["metrics"][metric],
                    row.get("sd", {}).get(metric),
                    tables.published_for(info, listed_as),
                )
    return points


def steps_of(points: dict[str, dict[str, Point]]) -> list[str]:
    return list(dict.fromkeys(step for own in points.values() for step in own))


def study_table(results: Results, info: RunInfo) -> Table:
    points = study_points(results, info)
    steps, rows = steps_of(points), []
    for system, own in points.items():
        rows.append([system, *(_cell(own[step]) if step in own else "" for step in steps)])
        published = [
            tables.fraction(own[step].published if step in own else None) for step in steps
        ]
        if any(published):
            rows.append([f"{system}, published", *published])
    name = f"{tables.METRIC_NAMES[tables.headline(info)]} by {info.study.lower()}"
    return Table(name, ["System", *steps], rows)


def _cell(point: Point) -> str:
    return " ± ".join(filter(None, map(tables.fraction, (point.value, point.sd))))
