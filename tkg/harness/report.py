"""Writes `results.json` and the self-contained `report.html`."""

import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tkg.core.cache import write_atomically
from tkg.harness import tables
from tkg.harness.records import Record
from tkg.harness.results import Results, compute_results
from tkg.harness.scoring import score_record
from tkg.harness.store import RunFolder

MAX_EXAMPLES = 3_000  # in the page; `predictions/` has them all

_METRIC_NAMES = {"hits@1": "Hits@1", "hits@10": "Hits@10", "mrr": "MRR"}
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write_report(folder: RunFolder) -> Results:
    info, results = folder.info, compute_results(folder)
    write_atomically(folder.path / "results.json", json.dumps(results.as_json(), indent=1))
    complete = tables.complete_systems(results)
    partial = [system for system in results.systems if all(system is not c for c in complete)]
    slice_tables = [
        tables.slice_table(results, group, metric, name + suffix)
        for group, suffix in ((complete, ""), (partial, ", LLM subset"))
        for metric, name in _METRIC_NAMES.items()
    ]
    page = _TEMPLATES.get_template("report.html").render(
        info=info,
        systems=[system.system for system in results.systems],
        standings=[(s, tables.score_table(s)) for s in tables.standings(results, info)],
        breakdowns=_breakdowns(results),
        slice_tables=[table for table in slice_tables if table.rows],
        comparisons=tables.comparison_table(results),
        details=[
            tables.system_table(results),
            tables.benchmark_table(info),
            tables.published_table(info),
        ],
        examples=_examples(results),
        config=json.dumps(info.config | {"versions": info.versions} | info.hardware, indent=1),
    )
    write_atomically(folder.path / "report.html", page)
    return results


def _breakdowns(results: Results) -> dict[str, dict[str, list[Any]]]:
    """Dimension → its values → each system's row."""
    systems = tables.complete_systems(results)
    found: dict[str, dict[str, list[Any]]] = {}
    for slice_ in systems[0].slices if systems else ():
        dimension, _, value = slice_.partition("=")
        if value:
            found.setdefault(dimension, {})[value] = [results.row(s, slice_) for s in systems]
    return found


def _examples(results: Results) -> list[dict[str, Any]]:
    examples: dict[str, dict[str, Any]] = {}
    for system in results.systems:
        for record in system.records:
            about = {key: record[key] for key in ("id", "question", "gold", "llm_subset")}
            about["slices"] = [f"{name}={value}" for name, value in record["slices"].items()]
            example = examples.setdefault(record["id"], about | {"systems": {}})
            example["systems"][system.system] = _shown(record)
    return sorted(examples.values(), key=lambda example: not example["llm_subset"])[:MAX_EXAMPLES]


def _shown(record: Record) -> dict[str, Any]:
    return {
        "answers": record["answers"][:3],
        "right": score_record(record)["hits@1"] == 1,
        "evidence": [list(fact.values()) for fact in record["evidence"]],
        "reply": record["reply"],
        "error": record["error"],
    }
