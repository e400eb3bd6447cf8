"""Writes the page's charts as files for a paper."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tkg.core.progress import say
from tkg.errors import HarnessError
from tkg.harness.report.bar_charts import score_chart, slice_charts
from tkg.harness.report.line_charts import confidence_chart, study_chart, time_chart
from tkg.harness.report.parts import parts_of
from tkg.harness.report.plots import Chart, drawn
from tkg.harness.report.results import Results

_FORMATS = "svg", "pdf"


def write_figures(reports: Sequence[Results], folder: Path) -> list[Path]:
    """Each chart as SVG and PDF, named by its kind and its data."""
    written = []
    for stem, chart in by_file_name(_charts(reports)).items():
        with warnings.catch_warnings(record=True, action="always") as caught:
            contents = drawn(chart, *_FORMATS)
        if any("missing from font" in str(warning.message) for warning in caught):
            say(f"The font of {stem}.pdf lacks some of its letters. {stem}.svg has them all.")
        for format_, content in zip(_FORMATS, contents, strict=True):
            path = folder / f"{stem}.{format_}"
            try:
                folder.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            except OSError as error:
                raise HarnessError(f"Cannot write {path}: {error.strerror}.") from error
            written.append(path)
    return written


def by_file_name(charts: Iterable[tuple[str, Chart | None]]) -> dict[str, Chart]:
    """Takes each chart with its data's name. No name leaves the folder, and no two are alike."""
    found: dict[str, Chart] = {}
    for data, chart in charts:
        if chart:
            stem = plain = "-".join(re.findall(r"\w+", f"{chart.key} {data}".lower()))[:60]
            number = 1
            while stem in found:
                stem = f"{plain}-{(number := number + 1)}"
            found[stem] = chart
    return found


def run_charts(results: Results) -> list[Chart]:
    """Those that span all the parts of one data set."""
    return [chart for chart in (study_chart(results), confidence_chart(results)) if chart]


def _charts(reports: Sequence[Results]) -> Iterator[tuple[str, Chart | None]]:
    for part in parts_of(reports):
        for standing in part.standings:
            yield part.name, score_chart(part, standing)
            yield part.name, time_chart(part, standing)
        yield from ((part.name, chart) for chart in slice_charts(part))
    for results in reports:
        yield from ((results.benchmark["name"], chart) for chart in run_charts(results))
