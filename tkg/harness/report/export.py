"""Tables as Markdown, CSV and LaTeX. In each, a name stays text."""

import csv
import io
import re
from collections.abc import Callable, Sequence

from tkg.harness.values.table import Table

_LATEX = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]*"},  # which would be read as options after a row's end
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "±": r"$\pm$",
    "–": "--",
    "\n": " ",
}


def markdown(table: Table) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(_markdown_text, cells))} |"

    rule = ["---" if i < table.label_columns else "---:" for i in range(len(table.header))]
    lines = [line(table.header), line(rule), *map(line, table.rows)]
    return "\n".join([f"## {_markdown_text(table.title)}", "", *lines, ""])


def latex(table: Table) -> str:
    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(_latex_text, cells)) + r" \\"

    columns = "l" * table.label_columns + "r" * (len(table.header) - table.label_columns)
    head = [
        r"\begin{table}",
        f"\\caption{{{_latex_text(table.title)}}}",
        f"\\begin{{tabular}}{{{columns}}}",
    ]
    body = [r"\hline", line(table.header), r"\hline", *map(line, table.rows), r"\hline"]
    return "\n".join([*head, *body, r"\end{tabular}", r"\end{table}", ""])


def as_csv(rows: Sequence[dict[str, object]]) -> str:
    """A text that a spreadsheet would run as a formula gets an apostrophe before it."""
    text = io.StringIO()
    writer = csv.DictWriter(
        text, list(dict.fromkeys(k for row in rows for k in row)), lineterminator="\n"
    )
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {
                key: re.sub(r"^(?=\s*[=+\-@])", "'", v) if isinstance(v, str) else v
                for key, v in row.items()
            }
        )
    return text.getvalue()


TABLE_FORMATS: dict[str, Callable[[Table], str]] = {"markdown": markdown, "latex": latex}


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~]", r"\\\g<0>", " ".join(text.split()))


def _latex_text(text: str) -> str:
    return text.translate(str.maketrans(_LATEX))
