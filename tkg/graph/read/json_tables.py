"""Tables in JSON: a record on each line, or one document in any of the usual shapes."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from tkg.errors import HarnessError
from tkg.graph.read.files import format_of, lines_of, opened, read_text
from tkg.graph.read.neo4j import has_graph_parts, relationships_in
from tkg.graph.read.records import Record, Records, name_in, record_rows
from tkg.graph.read.rows import HeaderSearch, Rows, cell_text, place

# Numbers stay as they are written, so that 2009 is the year 2009.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str)
_ENDS = {"source": "source_node_uuid", "target": "target_node_uuid"}  # and Graphiti's names


def json_rows(path: Path, search: HeaderSearch) -> Rows:
    with opened(path) as file:
        is_array = file.read(100).lstrip().startswith(b"[")
    document = _document(path) if is_array or format_of(path) in (".json", ".srj") else None
    if document is None:
        tables = iter([_record_rows(partial(_line_records, path))])
    else:
        tables = _tables_in(path, document)
    for table in tables:
        rows = search.rows_from_header(table)
        if header := next(rows, None):
            yield header
            yield from rows
            return


def _document(path: Path) -> Any:
    """None, if the file has a record on each line."""
    text = read_text(path)
    try:
        return _DECODER.decode(text) if text.strip() else None
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return None
        raise HarnessError(f"{place(path, error.lineno)}: not valid JSON. {error.msg}.") from error


def _line_records(path: Path) -> Iterator[tuple[int, Record]]:
    for number, line in enumerate(lines_of(path), start=1):
        try:
            if line.strip():
                yield number, _checked(path, number, _DECODER.decode(line))
        except (json.JSONDecodeError, RecursionError) as error:
            raise HarnessError(
                f"{place(path, number)}: not valid JSON. Put one whole object on each line."
            ) from error


def _checked(path: Path, number: int, entry: Any) -> Record:
    if not isinstance(entry, dict):
        raise HarnessError(f"{place(path, number)}: expected an object, in {{braces}}.")
    return entry


def _record_rows(records: Records) -> Rows:
    first = next((record for _, record in records()), None)
    found = relationships_in(records()) if has_graph_parts(first) else []
    return record_rows(found.copy if found else records)


def _tables_in(path: Path, document: Any) -> Iterator[Rows]:
    """The ways in which a document may be a table, the likeliest first."""

    def of(entries: Any) -> Rows:
        numbered = [(n, _checked(path, n, entry)) for n, entry in enumerate(entries, start=1)]
        return _record_rows(numbered.copy)

    match document:
        case [list(), *_] if all(isinstance(row, list) for row in document):  # pandas: values
            yield enumerate((list(map(cell_text, row)) for row in document), start=1)
        case list():
            yield of(document)
        case {"head": {"vars": list(names)}, "results": {"bindings": list(bindings)}}:  # SPARQL
            yield of({**dict.fromkeys(names), **_checked(path, 1, row)} for row in bindings)
        case {"columns": list(names), "data": [list(), *_] as rows}:  # pandas: split
            yield enumerate(list(map(cell_text, row)) for row in [names, *rows])
        case {"nodes": list(nodes), "edges": list(edges)} | {
            "nodes": list(nodes),
            "links": list(edges),
        }:
            yield of(_with_names(edges, nodes))
        case dict():
            parts = list(document.values())
            lists = [p for p in parts if isinstance(p, list) and p and isinstance(p[0], dict)]
            if _are_columns(parts):  # pandas: columns, and to_dict("list")
                rows = parts[0] if isinstance(parts[0], dict) else range(len(parts[0]))
                yield of({name: column[row] for name, column in document.items()} for row in rows)
            if all(isinstance(part, dict) for part in parts):  # pandas: index
                yield of(parts)
            yield of([document])
            if lists:  # pandas: table, and {"facts": [...]}
                yield of(_only_list(path, document, lists))


def _are_columns(parts: list[Any]) -> bool:
    if all(isinstance(part, list) for part in parts):
        return len(set(map(len, parts))) == 1
    keys = {frozenset(part) if isinstance(part, dict) else None for part in parts}
    # One record whose values are all nested has such keys too, but they are words.
    return len(keys) == 1 and None not in keys and not {"value", "name", "label"} & set(parts[0])


def _only_list(path: Path, document: Record, lists: list[list[Record]]) -> list[Record]:
    if len(lists) > 1:
        names = " and ".join(repr(name) for name, part in document.items() if part in lists)
        raise HarnessError(f"{path} has the lists {names}. Save each as a file of its own.")
    return lists[0]


def _with_names(edges: list[Any], nodes: list[Any]) -> Iterator[Any]:
    """Edges that give their nodes by id, as NetworkX and Graphiti list them."""
    named = {
        str(node.get("uuid", node.get("id"))): node
        for node in nodes
        if isinstance(node, dict) and name_in(node)
    }
    for edge in edges:
        for end, other in _ENDS.items() if isinstance(edge, dict) else ():
            if (id_ := edge.get(end, edge.get(other))) is not None:
                edge[end] = named.get(str(id_), id_)
        yield edge
