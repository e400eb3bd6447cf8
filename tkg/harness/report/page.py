"""The self-contained `report.html`."""

import json
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tkg.harness.report import tables
from tkg.harness.report.results import Results
from tkg.harness.report.study import study_table
from tkg.harness.values.outcome import Record

MAX_EXAMPLES = 3_000  # in the page; `predictions/` has them all

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def page_of(results: Results, plots: Iterable[str]) -> str:
    info, scoring = results.info, results.scoring
    slice_tables = [
        table
        for of_subset in (False, True)
        for metric in scoring.metrics
        for table in tables.slice_tables(results, metric, of_subset=of_subset)
    ]
    parts = results.by_benchmark()
    return _TEMPLATES.get_template("report.html").render(
        info=info,
        scoring=scoring,
        metric=scoring.headline,
        metric_name=tables.metric_name(scoring.headline),
        plots=[b64encode(svg.encode()).decode() for svg in plots],
        systems=[system.name for system in results.systems],
        standings=[(s, tables.score_table(s, results)) for s in tables.standings(results)],
        breakdowns=_breakdowns(parts),
        slice_tables=slice_tables,
        study=study_table(results),
        comparisons=tables.comparison_table(results),
        details=[
            tables.system_table(results),
            tables.benchmark_table(results),
            tables.published_table(results),
        ],
        examples=[each for part in parts for each in _examples(part, MAX_EXAMPLES // len(parts))],
        config=json.dumps(info.config | {"versions": info.versions} | info.hardware, indent=1),
    )


def _breakdowns(parts: list[Results]) -> dict[str, dict[str, list[Any]]]:
    """Dimension → its values → each system's row."""
    found: dict[str, dict[str, list[Any]]] = {}
    for part in parts:
        systems = tables.on_all_examples(part)
        for slice_ in systems[0].slices:
            dimension, _, value = slice_.partition("=")
            if value:
                rows = found.setdefault(dimension, {}).setdefault(value, [])
                rows += [part.row(system, slice_) for system in systems]
    return found


def _examples(results: Results, most: int) -> list[dict[str, Any]]:
    """Those of the LLM subset come first, since every system has answered them."""
    complete = tables.on_all_examples(results)
    records = sorted(complete[0].records if complete else [], key=lambda r: not r["llm_subset"])
    examples: dict[str, dict[str, Any]] = {
        record["id"]: {key: record[key] for key in ("id", "question", "gold", "llm_subset")}
        | {"slices": [f"{name}={value}" for name, value in record["slices"].items()], "systems": {}}
        for record in records[:most]
    }
    for system in results.systems:
        first_seed = system.seeds[0] if system.seeds else system
        for record, hit in zip(system.records, first_seed.columns["hits@1"].tolist(), strict=True):
            if example := examples.get(record["id"]):
                example["systems"][system.name] = _shown(record) | {"right": hit == 1}
    return list(examples.values())


def _shown(record: Record) -> dict[str, Any]:
    return {
        "answers": record["answers"][:3],
        "evidence": [list(fact.values()) for fact in record.get("evidence", [])],
        "reply": record.get("reply"),
        "error": record["error"],
    }
