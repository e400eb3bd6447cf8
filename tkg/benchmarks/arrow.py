"""Tables and graphs on disk, in the format of Hugging Face `datasets`."""

from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from tkg.graph.graph import COLUMNS, Graph, Ints


def datasets_library() -> ModuleType:
    import datasets  # takes a second, and only writing needs it

    datasets.disable_progress_bars()
    return datasets


def as_dataset(table: Any, fingerprint: str) -> Any:
    # Without a fingerprint, the library would pickle the whole table to make one.
    return datasets_library().Dataset(table, fingerprint=fingerprint)


def load_table(folder: Path) -> Any:
    """A saved `Dataset`, as a pyarrow table."""
    import pyarrow

    shards = sorted(folder.glob("data-*.arrow"))
    return pyarrow.concat_tables(pyarrow.ipc.open_stream(shard).read_all() for shard in shards)


def numbers(table: Any, column: str) -> Ints:
    # Not `to_numpy`, which imports pandas.
    return np.concatenate([np.from_dlpack(chunk) for chunk in table[column].chunks])


def save_graph(graph: Graph, folder: Path) -> None:
    tables: dict[str, dict[str, Any]] = {
        "facts": dict(zip(COLUMNS, graph.columns, strict=True)),
        "entities": {"key": graph.keys, "label": graph.labels},
        "relations": {"name": graph.relations},
    }
    if graph.moments is not None:
        tables["moments"] = {"second": graph.moments}
    for name, columns in tables.items():
        datasets_library().Dataset.from_dict(columns).save_to_disk(str(folder / name))


def load_graph(folder: Path) -> Graph:
    facts, entities, relations = (
        load_table(folder / name) for name in ("facts", "entities", "relations")
    )
    return Graph(
        entities["key"].to_pylist(),
        entities["label"].to_pylist(),
        relations["name"].to_pylist(),
        np.stack([numbers(facts, name) for name in COLUMNS]).astype(np.int32, copy=False),
        numbers(load_table(moments), "second")
        if (moments := folder / "moments").exists()
        else None,
    )
