"""Writes `results.json` and the self-contained `report.html`."""

import json
from base64 import b64encode
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tkg.core.cache import write_atomically
from tkg.harness import tables
from tkg.harness.plots import plots_of
from tkg.harness.records import Record
from tkg.harness.results import Results, results_of, scored_jobs
from tkg.harness.scoring import MAIN_METRICS
from tkg.harness.store import RunFolder
from tkg.harness.study import study_table

MAX_EXAMPLES = 3_000  # in the page; `predictions/` has them all

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write_report(folder: RunFolder) -> Results:
    info, results = folder.info, results_of(scored_jobs(folder), folder.info)
    write_atomically(folder.path / "results.json", json.dumps(results.as_json(), indent=1))
    plots = plots_of(results, info)
    for name, svg in plots.items():
        write_atomically(folder.path / "plots" / f"{name}.svg", svg)
    slice_tables = [
        table
        for of_subset in (False, True)
        for metric in MAIN_METRICS[info.task]
        for table in tables.slice_tables(results, metric, of_subset=of_subset)
    ]
    parts = results.by_benchmark()
    page = _TEMPLATES.get_template("report.html").render(
        info=info,
        metric=tables.headline(info),
        metric_name=tables.METRIC_NAMES[tables.headline(info)],
        plots=[b64encode(svg.encode()).decode() for svg in plots.values()],
        systems=[system.job.title for system in results.systems],
        standings=[(s, tables.score_table(s, info)) for s in tables.standings(results, info)],
        breakdowns=_breakdowns(parts),
        slice_tables=slice_tables,
        study=study_table(results, info),
        comparisons=tables.comparison_table(results, info),
        details=[
            tables.system_table(results),
            tables.benchmark_table(info),
            tables.published_table(info),
        ],
        examples=[each for part in parts for each in _examples(part, MAX_EXAMPLES // len(parts))],
        config=json.dumps(info.config | {"versions": info.versions} | info.hardware, indent=1),
    )
    write_atomically(folder.path / "report.html", page)
    return results


def _breakdowns(parts: list[Results]) -> dict[str, dict[str, list[Any]]]:
    """Dimension → its values → each system's row."""
    found: dict[str, dict[str, list[Any]]] = {}
    for part in parts:
        systems = tables.complete_systems(part)
        for slice_ in systems[0].slices:
            dimension, _, value = slice_.partition("=")
            if value:
                rows = found.setdefault(dimension, {}).setdefault(value, [])
                rows += [part.row(system, slice_) for system in systems]
    return found


def _examples(results: Results, most: int) -> list[dict[str, Any]]:
    """Those of the LLM subset come first, since every system has answered them."""
    complete = tables.complete_systems(results)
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
                example["systems"][system.job.title] = _shown(record) | {"right": hit == 1}
    return list(examples.values())


def _shown(record: Record) -> dict[str, Any]:
    return {
        "answers": record["answers"][:3],
        "evidence": [list(fact.values()) for fact in record.get("evidence", [])],
        "reply": record.get("reply"),
        "error": record["error"],
    }
