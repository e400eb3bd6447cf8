"""Records, such as JSON objects, as the rows of a table."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from tkg.graph.read.rows import Rows, cell_text

Record = Mapping[str, Any]
Records = Callable[[], Iterable[tuple[int, Record]]]  # numbered; read once more for the header

RECORD_NUMBER = "#"  # a last column, so that no record passes for a blank row

_NAMES = ("label", "name", "title", "text")
_IDS = ("value", "id", "qid", "uri", "uuid", "identity", "$date")


def record_rows(records: Records) -> Rows:
    """Their keys are the header."""
    columns = dict.fromkeys(key for _, record in records() for key, _ in _flat(record))
    yield 0, [*columns, RECORD_NUMBER]
    for number, record in records():
        cells = {key: cell_text(value) for key, value in _flat(record)}
        yield number, [*(cells.get(column, "") for column in columns), str(number)]


def name_in(record: Record) -> Any:
    return _first(record, _NAMES) or _first(record.get("properties"), _NAMES)


def _flat(record: Record) -> Iterator[tuple[str, Any]]:
    """`{"subject": {"id": 1, "name": "A"}}` gives the columns `subject` and `subject_key`."""
    for key, value in record.items():
        key = key.strip().lower()
        if isinstance(value, list):
            yield key, [_one_value(item) if isinstance(item, dict) else item for item in value]
        elif not isinstance(value, dict):
            yield key, value
        elif (one := _one_value(value)) is value:
            # Such as "properties": {"since": 2009}.
            yield from ((f"{key}.{inner}", part) for inner, part in _flat(value))
            yield from [(key, value)] if key in ("subject", "relation", "object") else []
        else:
            yield key, one
            if name_in(value) and (id_ := _first(value, _IDS)):
                yield f"{key}_key", id_


def _one_value(record: Record) -> Any:
    """The name, id or date that a record stands for, or else the record."""
    if "year" in record and not name_in(record):  # as Neo4j's drivers give a date
        parts = [record[part] for part in ("year", "month", "day") if record.get(part)]
        return "-".join(cell_text(p.get("low") if isinstance(p, dict) else p) for p in parts)
    return name_in(record) or _first(record, _IDS) or record


def _first(record: Any, keys: Iterable[str]) -> Any:
    values = (record.get(key) for key in keys) if isinstance(record, dict) else ()
    return next((cell_text(v) for v in values if isinstance(v, str | int) and v != ""), None)
