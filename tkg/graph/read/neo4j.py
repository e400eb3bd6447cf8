"""Whole nodes and relationships, as APOC and Neo4j Browser export them, as a row for each fact."""

from collections.abc import Iterable, Iterator
from typing import Any

from tkg.graph.read.records import Record, name_in

APOC_ENDS = ("_start", "_end", "_type")  # in its CSV, the nodes' properties come before these

_GRAPHITI_FACT = "RELATES_TO"  # whose own name is a property


def has_graph_parts(value: Any) -> bool:
    return next(_graph_parts(value), None) is not None


def relationships_in(records: Iterable[tuple[int, Record]]) -> list[tuple[int, Record]]:
    parts = [(number, part) for number, record in records for part in _graph_parts(record)]
    names = {_id(part): name for _, part in parts if "labels" in part and (name := _name(part))}
    edges = [(number, part) for number, part in parts if "labels" not in part]
    # Graphiti's other relationships link facts to the texts that they came from.
    facts = [(n, e) for n, e in edges if _type(e) == _GRAPHITI_FACT and "fact" in _properties(e)]

    def node(end: Any) -> Any:
        id_ = _id(end) if isinstance(end, dict) else end
        return {"id": id_, "name": names.get(id_)}

    return [
        (
            number,
            _properties(edge)
            | {"subject": node(edge["start"]), "object": node(edge["end"])}
            | {"relation": (facts and _properties(edge).get("name")) or _type(edge)},
        )
        for number, edge in facts or edges
    ]


def apoc_records(header: list[str], rows: Iterable[tuple[int, list[str]]]) -> Iterator[Any]:
    """The rows of `apoc.export.csv.all`, as `apoc.export.json.all` would give them."""
    cut = header.index(APOC_ENDS[0])
    for number, cells in rows:
        node, edge = (
            {name: cell for name, cell in zip(header[part], cells[part], strict=False) if cell}
            for part in (slice(cut), slice(cut, None))
        )
        if edge.keys() >= set(APOC_ENDS):
            start, end, type_ = map(edge.pop, APOC_ENDS)
            yield number, {"id": "", "start": start, "end": end, "type": type_, "properties": edge}
        elif node:
            yield number, {"id": node.get("_id"), "labels": [], "properties": node}


def _graph_parts(value: Any) -> Iterator[Record]:
    if isinstance(value, dict):
        is_edge = {"start", "end", "type"} <= value.keys() and (
            "properties" in value or value["type"] == "relationship"
        )
        if (is_edge or isinstance(value.get("labels"), list)) and _id(value) is not None:
            yield value
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _graph_parts(inner)


def _id(part: Record) -> Any:
    return part.get("identity", part.get("id"))


def _name(node: Record) -> Any:
    # LangChain's graphs keep a node's name in the property `id`.
    return name_in(node) or _properties(node).get("id")


def _type(edge: Record) -> Any:
    return edge.get("label", edge["type"])


def _properties(part: Record) -> dict[str, Any]:
    return part.get("properties") or {}
