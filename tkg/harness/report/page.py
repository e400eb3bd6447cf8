"""The self-contained `report.html`."""

import json
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tkg.harness.report import page_tables, tables
from tkg.harness.report.bar_charts import score_chart, slice_charts
from tkg.harness.report.chart_layout import frame_of
from tkg.harness.report.examples import packed
from tkg.harness.report.finding import findings
from tkg.harness.report.line_charts import confidence_chart, study_chart, time_chart
from tkg.harness.report.page_tables import PageTable, titled
from tkg.harness.report.parts import Part, parts_of
from tkg.harness.report.plots import COLOURS
from tkg.harness.report.results import Results
from tkg.harness.report.study import study_table
from tkg.harness.report.terms import TEMPLATES, terms, terms_among, terms_in
from tkg.harness.values.run import RunInfo

_JINJA = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_JINJA.policies["json.dumps_kwargs"] = {}  # keeps the order of the terms
_JINJA.globals |= {
    "terms": terms,
    "terms_among": terms_among,
    "terms_in": terms_in,
    "frame_of": frame_of,
    "fraction": tables.fraction,
    "metric_name": tables.metric_name,
    "colours": COLOURS,
}


def page_of(info: RunInfo, reports: Sequence[Results]) -> str:
    """`info` is of the whole run, and `reports` has the results on each of its data sets."""
    parts, scoring = parts_of(reports), reports[0].scoring
    standings = [(part, standing) for part in parts for standing in part.standings]
    return _JINJA.get_template("report.html").render(
        info=info,
        scoring=scoring,
        benchmarks=[results.info.config["benchmark"] for results in reports],
        findings=[sentence for results in reports for sentence in findings(results)],
        protocols=_protocols(parts),
        notes=list(dict.fromkeys(note for results in reports for note in results.info.notes)),
        scores=[(page_tables.score_table(*each), score_chart(*each)) for each in standings],
        studies=[
            (titled(study_table(results), results.info.config["benchmark"]["name"]), chart)
            for results in reports
            if (chart := study_chart(results))
        ],
        pairs=_filled(list(map(page_tables.pair_table, parts))),
        slices=[each for part in parts if (each := _slices(part))["tables"]],
        over_time=[chart for each in standings if (chart := time_chart(*each))],
        confidence=[chart for results in reports if (chart := confidence_chart(results))],
        examples=[packed(part) for part in parts if part.ranked],
        details=_filled(
            [
                titled(table(results), results.info.config["benchmark"]["name"])
                for table in (tables.system_table, tables.benchmark_table, tables.published_table)
                for results in reports
            ]
        ),
        config=json.dumps(info.config | {"versions": info.versions} | info.hardware, indent=1),
        modules=_modules(),
    )


def _protocols(parts: list[Part]) -> list[str]:
    """The run's own, and what a variant changes in it."""
    first = parts[0].results
    usual = first.info.config["benchmark"].get("protocol", [])
    others = [
        f"{part.name} has {' and '.join(own) or 'the default protocol'} instead"
        for part in parts
        if (own := part.results.benchmark.get("protocol", [])) != usual
    ]
    return [first.scoring.protocol(first.info.config), *others]


def _slices(part: Part) -> dict[str, Any]:
    headline, *others = (
        list(page_tables.slice_tables(part, metric)) for metric in part.results.scoring.metrics
    )
    rest = [table for each in others for table in each]
    return {"name": part.name, "tables": headline, "others": rest, "charts": slice_charts(part)}


def _filled(shown: list[PageTable]) -> list[PageTable]:
    return [each for each in shown if each.table.rows]


def _modules() -> dict[str, str]:
    """An import map that holds the scripts themselves, so that they need no bundler."""
    return {
        f"report/{path.name}": "data:text/javascript;base64,"
        + b64encode(path.read_bytes()).decode()
        for path in sorted((TEMPLATES / "scripts").glob("*.js"))
    }
