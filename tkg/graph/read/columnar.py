"""Parquet and Arrow files, as data frames and Hugging Face `datasets` write them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np

from tkg.errors import HarnessError
from tkg.graph.read.files import format_of, opened_for_seeking
from tkg.graph.read.records import record_rows
from tkg.graph.read.rows import Rows, cell_text

_PERIODS: dict[str, Any] = {
    "Y-DEC": "Y",
    "A-DEC": "Y",
    "M": "M",
    "D": "D",
    "h": "h",
    "min": "m",
    "s": "s",
}
_ENDINGS = {"M": "-##", "h": ":00"}  # 2009-10 is then no season
_MIDNIGHT = r" 00:00:00(\.0+)?(Z|[+-]\d+)?$"


def columnar_rows(path: Path) -> Rows:
    import pyarrow

    def records() -> Iterator[tuple[int, Any]]:
        return enumerate((row for batch in _batches(path) for row in batch.to_pylist()), start=1)

    try:
        with opened_for_seeking(path) as file:
            schema, _ = _contents(path, file)
        if any(map(pyarrow.types.is_struct, schema.types)):
            yield from record_rows(records)
            return
        yield 0, schema.names
        number = 1
        for batch in _batches(path):
            columns = [map(cell_text, column.to_pylist()) for column in batch.columns]
            yield from enumerate(map(list, zip(*columns, strict=True)), start=number)
            number += len(batch)
    except (pyarrow.ArrowException, ValueError, OverflowError) as error:
        raise HarnessError(f"Cannot read {path} as Parquet or Arrow: {error}") from error


def _contents(path: Path, file: IO[bytes]) -> tuple[Any, Iterator[Any]]:
    from pyarrow import ipc, parquet

    if format_of(path) == ".parquet":
        table = parquet.ParquetFile(file)
        return table.schema_arrow, table.iter_batches()
    is_stream = file.read(6) != b"ARROW1"
    file.seek(0)
    if is_stream:
        stream = ipc.open_stream(file)
        return stream.schema, iter(stream)
    table = ipc.open_file(file)
    return table.schema, map(table.get_batch, range(table.num_record_batches))


def _batches(path: Path) -> Iterator[Any]:
    import pyarrow

    with opened_for_seeking(path) as file:
        schema, batches = _contents(path, file)
        about = json.loads((schema.metadata or {}).get(b"huggingface", "{}"))
        features = about.get("info", {}).get("features", {})
        for batch in batches:
            named = zip(schema, batch.columns, strict=True)
            columns = [_plain(_dated(own, column), features.get(own.name)) for own, column in named]
            yield pyarrow.record_batch(columns, schema.names)


def _dated(field: Any, column: Any) -> Any:
    """pandas stores a period as the number of such periods since 1970."""
    import pyarrow

    stored = (field.metadata or {}).get(b"ARROW:extension:name") == b"pandas.period"
    if not (stored or getattr(field.type, "extension_name", "") == "pandas.period"):
        return column
    about = (
        field.metadata[b"ARROW:extension:metadata"]
        if stored
        else field.type.__arrow_ext_serialize__()
    )
    if (unit := _PERIODS.get(frequency := json.loads(about)["freq"])) is None:
        raise ValueError(
            f"the column {field.name!r} has periods of {frequency}. Give their start_time and "
            "end_time as dates"
        )
    counts = getattr(column, "storage", column).to_pylist()
    return pyarrow.array(
        [
            None if n is None else str(np.datetime64(n, unit)) + _ENDINGS.get(unit, "")
            for n in counts
        ],
        "string",
    )


def _plain(column: Any, feature: Any) -> Any:
    import pyarrow
    from pyarrow import compute, types

    if isinstance(feature, dict) and feature.get("_type") == "ClassLabel":
        return pyarrow.array(feature["names"]).take(column)
    if types.is_timestamp(column.type) or types.is_date(column.type):
        # As text, since Python's dates have no years BC.
        return compute.replace_substring_regex(column.cast("string"), _MIDNIGHT, "")
    return column
