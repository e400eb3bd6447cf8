"""`harness data export`: facts and questions by name, as one folder that `datasets` loads."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow
import yaml

from tkg.benchmarks.arrow import as_dataset, datasets_library
from tkg.benchmarks.given import example_of
from tkg.benchmarks.question_table import as_table
from tkg.benchmarks.sources import Source
from tkg.core.cache import filled_folder, require_empty
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import show_bound
from tkg.harness.run.data import prepare_data, run_source
from tkg.harness.run.request import Request, plan_run
from tkg.harness.tasks.qa.evaluation import EXPORTED_COLUMNS
from tkg.harness.values.table import Table

_SPLITS = "train", "valid", "test"


def export_data(suite: str | None, data: str | None, out: Path, values: dict[str, Any]) -> Table:
    """Without a suite, the data as it is read. With one, exactly what that suite scores."""
    require_empty(out)
    plan = plan_run(Request(suite or "qa", data=data, settings=values))
    if suite is None and not (source := run_source(plan)[0]).split_events:
        graph, tables = _as_read(source)
    else:
        plan = plan if suite else plan_run(Request("forecast", data=data, settings=values))
        graph, tables = prepare_data(plan).first.export()
    tables = {"facts": _facts(graph), **tables}
    filled_folder(out, lambda folder: _write(tables, graph.fingerprint, folder))
    return Table(f"Wrote {out}", ["", "Rows"], [[n, f"{len(t):,}"] for n, t in tables.items()])


def _as_read(source: Source) -> tuple[Graph, dict[str, Any]]:
    graph, rows = source.read()[0], source.questions() if source.questions else []
    order = source.options.date_order
    parts = {s: [example_of(graph, row, order) for row in rows if row.split == s] for s in _SPLITS}
    return graph, {
        s: as_table(graph, own).select(EXPORTED_COLUMNS) for s, own in parts.items() if own
    }


def _facts(graph: Graph) -> Any:
    columns = {
        "subject": _named(graph.labels, graph.subject),
        "relation": _named(graph.relations, graph.relation),
        "object": _named(graph.labels, graph.object),
    }
    for edge, days, kinds, bound_of in (
        ("start", graph.start, graph.start_kind, graph.start_of),
        ("end", graph.end, graph.end_kind, graph.end_of),
    ):
        codes = days.astype(np.int64) * 8 + kinds
        _, firsts, which = np.unique(codes, return_index=True, return_inverse=True)
        columns[edge] = _named([show_bound(bound_of(fact)) for fact in firsts.tolist()], which)
    if graph.keys != graph.labels:
        columns["subject_key"] = _named(graph.keys, graph.subject)
        columns["object_key"] = _named(graph.keys, graph.object)
    return pyarrow.table(columns)


def _named(names: Any, ids: Ints) -> Any:
    return pyarrow.array(names, pyarrow.string()).take(ids)


def _write(tables: dict[str, Any], fingerprint: str, folder: Path) -> None:
    """For `load_from_disk`, and with a card that shows `load_dataset` the same files."""
    parts = {name: as_dataset(table, fingerprint[:20]) for name, table in tables.items()}
    datasets_library().DatasetDict(parts).save_to_disk(str(folder))
    files = [{"split": name, "path": f"{name}/*.arrow"} for name in tables]
    configs = [{"config_name": "questions", "data_files": files[1:]}] if files[1:] else []
    configs.append({"config_name": "facts", "data_files": [files[0] | {"split": "train"}]})
    card = yaml.safe_dump({"configs": [configs[0] | {"default": True}, *configs[1:]]})
    about = "Exported by tkg-harness. The data keeps its authors' credit and terms."
    (folder / "README.md").write_text(f"---\n{card}---\n\n{about}\n", encoding="utf-8")
