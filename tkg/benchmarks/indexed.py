"""Keeps a graph that was slow to read in the cache, with its index."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np

from tkg.core.cache import cached_folder, digest
from tkg.core.code_keys import code_digest
from tkg.graph.graph import Graph, SetAside


def cached_graph(key: str, read: Callable[[], tuple[Graph, SetAside]]) -> tuple[Graph, SetAside]:
    def build(folder: Path) -> None:
        graph, set_aside = read()
        for name, values in graph.arrays().items():
            np.save(folder / f"{name}.npy", values, allow_pickle=False)
        labels = None if graph.labels == graph.keys else graph.labels
        (folder / "names.json").write_text(
            json.dumps([graph.keys, labels, graph.relations, set_aside])
        )

    folder = cached_folder("graphs", digest(key, code_digest("tkg.benchmarks.sources")), build)
    keys, labels, relations, set_aside = json.loads((folder / "names.json").read_bytes())
    # Mapped, so that only what is looked up is read.
    arrays = {path.stem: np.asarray(np.load(path, "c")) for path in folder.glob("*.npy")}
    return Graph.from_arrays(keys, labels or keys, relations, arrays), SetAside(*set_aside)
