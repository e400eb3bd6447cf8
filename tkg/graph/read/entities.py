"""The names in a table of facts, and the ids that tell namesakes apart."""

import re
from collections import defaultdict

from tkg.graph.graph import Ints
from tkg.graph.names import MAX_NAME_LENGTH
from tkg.graph.read.coded import CodedRows
from tkg.graph.read.options import Note

_SIDES = ("subject", "object")
_WIKIDATA = re.compile(r"^(?:https?://www\.wikidata\.org/entity/|wd:)")
_ADDRESS = re.compile(r"<?https?://\S+|(?:\w+:)?[QP]\d+")
_RECORD = re.compile(r"""(?:\{|[(\[]:\w+.*\{)\s*["']?\w+["']?\s*:.*|\[["'].*["']\]""")
_SPREADSHEET_ERROR = re.compile(r"#(?:REF!|VALUE!|NAME\?|DIV/0!|N/A)")


def settle_names(rows: CodedRows, role: str, note: Note) -> None:
    """Leaves a role's names in its own column, and their ids, if any, in `<role>_key`."""
    label, key = f"{role}_label", f"{role}_key"
    if label in rows.columns and _are_ids(rows.distinct(role), rows.distinct(label)):
        rows.columns[key], rows.columns[role] = rows.columns[role], rows.columns[label]
    elif label in rows.columns:
        note(f"kept the names in {rows.tables[0].heading(role)!r}, which do not look like ids.")
    if key in rows.columns:
        rows.derive(key, lambda text: _WIKIDATA.sub("", text), key)
        rows.derive(role, lambda name, id_: name or id_, role, key)
    # Neo4j Browser puts each text in a second pair of quotes.
    if all(len(name) > 2 and name[0] == name[-1] == '"' for name in rows.distinct(role)):
        rows.derive(role, lambda name: name[1:-1], role)


def check_names(rows: CodedRows, role: str) -> None:
    if (faulty := rows.where(role, _fault)).any():
        raise rows.error(faulty, f"the {role} {_fault(rows.text(role, faulty))}")


def numbered(rows: CodedRows, *roles: str) -> tuple[list[str], list[Ints]]:
    """The sorted texts in some columns, and those columns as positions among them."""
    names = sorted(set(rows.distinct(*roles)))
    position = {name: i for i, name in enumerate(names)}
    return names, [rows.converted(role, position.__getitem__) for role in roles]


def entities_of(rows: CodedRows) -> tuple[list[str], list[str], list[Ints]]:
    """Sorted keys, their labels, and the subjects and objects as positions among them."""
    labels: dict[str, str] = {}
    for side in _SIDES:
        if f"{side}_key" in rows.columns:
            for key, name in sorted(rows.combinations(f"{side}_key", side)[0]):
                labels.setdefault(key or name, name)
    if not labels:
        keys, columns = numbered(rows, *_SIDES)
        return keys, keys, columns
    called: dict[str, list[str]] = defaultdict(list)
    for key, name in labels.items():
        called[name] += [key] * (key != name)

    def key_of(name: str, key: str = "") -> str:
        """A name without an id is the entity that has it, if there is just one."""
        return key or (called[name][0] if len(called[name]) == 1 else name)

    for side in _SIDES:
        sources = [role for role in (side, f"{side}_key") if role in rows.columns]
        rows.derive(side, key_of, *sources)
    keys, columns = numbered(rows, *_SIDES)
    return keys, [labels.get(key, key) for key in keys], columns


def _are_ids(texts: list[str], labels: list[str]) -> bool:
    """A label may also be a kind, such as Neo4j's "Person", which many ids share."""
    if any(map(_ADDRESS.fullmatch, texts)):
        return True
    are_codes = all(re.fullmatch(r"\S*[\d/]\S*|", text) for text in texts)
    return are_codes and 2 * len(set(labels)) > len(set(texts))


def _fault(name: str) -> str | None:
    if not name:
        return "is empty"
    if len(name) > MAX_NAME_LENGTH:
        return f"is over {MAX_NAME_LENGTH:,} characters long"
    if _RECORD.fullmatch(name):
        return f"{name[:60]} is a record or a list. Give one name in each cell"
    return f"is the spreadsheet's error {name}" if _SPREADSHEET_ERROR.fullmatch(name) else None
