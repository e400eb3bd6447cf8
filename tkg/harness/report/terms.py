"""The page's terms in plain words, from `templates/terms.yaml`."""

from collections.abc import Container, Iterable
from functools import cache
from pathlib import Path

import yaml

from tkg.harness.report.page_tables import PageTable

TEMPLATES = Path(__file__).parent / "templates"


@cache
def terms() -> dict[str, dict[str, str]]:
    """By where they stand, such as in `columns`, `rows` or the `fields` of a prediction."""
    return yaml.safe_load((TEMPLATES / "terms.yaml").read_text(encoding="utf-8"))


def terms_among(kind: str, used: Container[str]) -> dict[str, str]:
    return {term: meaning for term, meaning in terms()[kind].items() if term in used}


def terms_in(shown: Iterable[PageTable], *, with_names: bool = True) -> dict[str, str]:
    """Those that some tables use in their headings, and in their titles and systems' names."""
    tables = [each.table for each in shown]
    text = "\n".join(x for table in tables for row in ([table.title], *table.rows) for x in row)
    headings = {name for table in tables for name in table.header}
    return terms_among("columns", headings) | terms_among("systems", text * with_names)
