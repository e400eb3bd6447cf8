"""The numbered rows of a user's file, whatever its format."""

from pathlib import Path

from tkg.errors import HarnessError
from tkg.graph.read.columnar import columnar_rows
from tkg.graph.read.delimited import delimited_rows
from tkg.graph.read.files import format_of
from tkg.graph.read.json_tables import json_rows
from tkg.graph.read.rows import COLUMNAR, WORKBOOKS, HeaderSearch, Rows
from tkg.graph.read.workbook import workbook_rows

DELIMITED, JSON = (".csv", ".tsv", ".tab", ".txt"), (".jsonl", ".ndjson", ".json", ".srj")
SUFFIXES = (*DELIMITED, *JSON, *COLUMNAR, *WORKBOOKS)

_FROM_RDF = "Select the subject, relation, object and dates with SPARQL, and save that as CSV"
_AS_CSV = "Save its table as .csv"
# Suffixes → what such a file is, and the way to a table.
_UNREAD = {
    ".ttl .ttls .n3 .trig .trigs": ("RDF in Turtle", _FROM_RDF),
    ".nt .nts .nq": ("RDF in N-Triples or N-Quads", _FROM_RDF),
    ".rdf .owl .jsonld": ("RDF", _FROM_RDF),
    ".xls .xlsb .ods .numbers": ("a spreadsheet", "Save it as .xlsx or .csv"),
    ".xml .srx .graphml .gexf .html": ("XML or HTML", _AS_CSV),
    ".rds .rda .rdata": ("R data", "Save it with write.csv"),
    ".pkl .pickle": ("a Python pickle", _AS_CSV),
    ".cypher .dump": ("a dump of a database", _AS_CSV),
    ".sql .sqlite .db .duckdb": ("a database", _AS_CSV),
    ".7z .rar": ("an archive", "Unpack it"),
}


def check_format(path: Path) -> None:
    suffix = format_of(path)
    for suffixes, (name, fix) in _UNREAD.items():
        if suffix in suffixes.split():
            raise HarnessError(f"{path} is {name}, in a format that cannot be read. {fix}.")


def rows_of(path: Path, search: HeaderSearch) -> Rows:
    """Nothing at all, if no row passes for the header."""
    check_format(path)
    suffix = format_of(path)
    if suffix in WORKBOOKS:
        return workbook_rows(path, search)
    if suffix in COLUMNAR:
        return search.rows_from_header(columnar_rows(path))
    return json_rows(path, search) if suffix in JSON else delimited_rows(path, search)
