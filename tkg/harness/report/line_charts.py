"""What the charts of a study, of time and of path confidence show."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tkg.graph.clock import DAY, clock_in
from tkg.graph.times import Time
from tkg.harness.report import tables
from tkg.harness.report.parts import Part
from tkg.harness.report.results import Results
from tkg.harness.report.scored import ALL, Scored
from tkg.harness.report.study import Series, steps_of, study_series

_MAX_FACTS = 6  # as many as a legend can name
_MAX_TICKS = 5
_MAX_MARKS = 30


class Dot(NamedTuple):
    x: float
    y: float
    spread: float = 0.0


class Line(NamedTuple):
    name: str
    colour: int | None
    dots: list[Dot]
    is_published: bool = False

    @property
    def marks_every(self) -> int:
        """A mark on each of many dots would hide the line."""
        return 1 if len(self.dots) <= _MAX_MARKS else len(self.dots) // 10


class Lines(NamedTuple):
    key: str  # for a file's name
    title: str
    x_label: str
    y_label: str
    lines: list[Line]
    ticks: list[tuple[float, str]]
    is_joined: bool = True
    has_log_y: bool = False


def study_chart(results: Results) -> Lines | None:
    if not (series := study_series(results)):
        return None
    steps, info, scoring, lines = steps_of(series), results.info, results.scoring, []
    is_share = all(re.fullmatch(r"[1-9][\d.]*%|0\.\d*[1-9]%", step) for step in steps)
    places = {s: math.log10(float(s[:-1])) if is_share else i for i, s in enumerate(steps)}
    for colour, (system, name, points) in enumerate(series):
        own = sorted(Dot(places[step], p.value, p.sd or 0) for step, p in points.items())
        lines.append(Line(name, colour, own))
        if known := sorted(Dot(places[s], p.published) for s, p in points.items() if p.published):
            lines.append(Line(f"{system}, published {scoring.published_for}", colour, known, True))
    has_seeds = any(point.sd is not None for each in series for point in each.points.values())
    return Lines(
        "study",
        f"{info.config['benchmark']['name']}, {info.config['split']}{tables.unfinished(results)}",
        info.study + " (log scale)" * is_share,
        tables.metric_name(scoring.headline) + ", mean ± sd over seeds" * has_seeds,
        lines,
        [(places[step], _step_label(step, series)) for step in steps],
        is_joined=all(step[0].isdigit() for step in steps),
    )


def _step_label(step: str, series: list[Series]) -> str:
    points = (each.points[step] for each in series if step in each.points)
    return "\n".join([step, *dict.fromkeys(q for point in points for q in point.qualifiers)])


def time_chart(part: Part, standing: tables.Standing) -> Lines | None:
    """Where examples are clustered by their time: the mean of their scores at each."""
    scoring = part.results.scoring
    records = standing.systems[0].records if standing.systems else []
    if not records or scoring.cluster_of(records[0]) != records[0].get("time"):
        return None
    slice_, lines = standing.rows[0]["slice"], []
    days: dict[str, float] = {}
    for system in standing.systems:
        members: dict[str, list[int]] = defaultdict(list)
        for i in system.slices[slice_]:
            members[system.records[i]["time"]].append(i)
        days |= {time: _day_of(time) for time in members}
        column = system.columns[scoring.headline]
        dots = sorted(Dot(days[time], float(column[own].mean())) for time, own in members.items())
        lines.append(Line(system.name, part.colour(system), dots))
    if len(days) < 2:
        return None
    ticks = _spaced(sorted((day, time) for time, day in days.items()))
    key = "over-time" if slice_ == ALL else "over-time-llm-subset"
    x_label, y_label = f"Time of the {scoring.examples}", tables.metric_name(scoring.headline)
    return Lines(key, f"{y_label} over time. {standing.title}", x_label, y_label, lines, ticks)


def _day_of(time: str) -> float:
    return Time.from_iso(time.partition("T")[0]).first + clock_in(time)[0] / DAY


def _spaced(ticks: Sequence[tuple[float, str]]) -> list[tuple[float, str]]:
    """A few of them, far enough apart to read."""
    gap, kept = (ticks[-1][0] - ticks[0][0]) / (_MAX_TICKS - 0.5), [ticks[0]]
    for tick in ticks:
        if tick[0] - kept[-1][0] >= gap:
            kept.append(tick)
    return kept


def confidence_chart(results: Results) -> Lines | None:
    """Of the system that has most to show, the facts that its paths use at most ages."""
    found = [(system, facts) for system in results.systems if (facts := _confidences(system))]
    if not found:
        return None
    system, facts = max(found, key=lambda pair: len(pair[1]))
    longest = sorted(facts, key=lambda name: -len(facts[name]))[:_MAX_FACTS]
    lines = [
        Line(name, colour, sorted(Dot(math.log10(age), pc) for age, pc in facts[name].items()))
        for colour, name in enumerate(longest)
    ]
    ages = [age for name in longest for age in facts[name]]
    round_ages = (digit * 10**power for power in range(7) for digit in (1, 3))
    marks = [age for age in round_ages if min(ages) <= age <= max(ages)]
    marks = marks if len(marks) > 1 else sorted({min(ages), max(ages)})
    return Lines(
        "path-confidence",
        f"{system.benchmark['name']}: path confidence of a fact at different ages, {system.name}",
        "Time from the fact to the query, in steps (log scale)",
        "pc (lower is surer)",
        lines,
        [(math.log10(age), f"{age:,}") for age in marks],
    )


def _confidences(system: Scored) -> dict[str, dict[int, float]]:
    """By fact and age. Each fact's figures are for one query, as they depend on it."""
    found: dict[str, dict[int, float]] = {}
    for record in (r for r in system.records if "paths" in r and "rivals" in r):
        by_fact: dict[str, dict[int, float]] = defaultdict(dict)
        for path in record["paths"]:
            if "pc" in path["figures"] and len(path["facts"]) == 1 and path["age"] > 0:
                names = (path["facts"][0][part] for part in ("subject", "relation", "object"))
                by_fact[" · ".join(names)][path["age"]] = path["figures"]["pc"]
        for name, ages in by_fact.items():
            if len(ages) > max(2, len(found.get(name, ()))):
                found[name] = ages
    return found
