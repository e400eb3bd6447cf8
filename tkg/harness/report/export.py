"""Tables as Markdown, CSV and LaTeX. In each, a name stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from tkg.harness.values.table import Table

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma "
    "sigma tau upsilon phi chi psi omega"
)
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
    "×": r"$\times$",
    "–": "--",
    **{chr(0x3B1 + i): f"$\\{name}$" for i, name in enumerate(_GREEK.split()) if name != "-"},
    "\n": " ",
}
# A page that grows with its tables, since one of many data sets is wider than any paper.
_DOCUMENT = r"""\documentclass{article}
\usepackage{booktabs}
\usepackage[paperwidth=%dcm, paperheight=%dcm, margin=1cm]{geometry}
\pagestyle{empty}
\setlength{\belowcaptionskip}{6pt}
\begin{document}
%s\end{document}
"""


def markdown(table: Table) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    rule = ["---" if i < table.label_columns else "---:" for i in range(len(table.header))]
    rows = _cells(table, _markdown_text, "**{}**")
    lines = [line(map(_markdown_text, table.flat_header)), line(rule), *map(line, rows)]
    caption = _markdown_text(table.title)
    # A caption of several sentences makes no heading.
    return "\n".join(
        [*lines, "", caption, ""] if table.groups else [f"## {caption}", "", *lines, ""]
    )


def latex(table: Table) -> str:
    """It needs the booktabs package."""

    def line(cells: Iterable[str]) -> str:
        return " & ".join(cells) + r" \\"

    columns = "l" * table.label_columns + "r" * (len(table.header) - table.label_columns)
    label = re.sub(r"[^a-z0-9]+", "-", (table.label or table.title).lower()).strip("-")
    spans, rules, first = [], [], 1
    for name, members in groupby(table.groups):
        width = len(list(members))
        spans.append(rf"\multicolumn{{{width}}}{{c}}{{{_latex_text(name)}}}" if name else "")
        rules += [rf"\cmidrule(lr){{{first}-{first + width - 1}}}"] * bool(name)
        first += width
    lines = [
        r"\begin{table}[htbp]",
        r"\centering",
        rf"\caption{{{_latex_text(table.title)}}}",
        rf"\label{{tab:{label}}}",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        *([line(spans), " ".join(rules)] if spans else []),
        line(map(_latex_text, table.header)),
        r"\midrule",
        *map(line, _cells(table, _latex_text, r"\textbf{{{}}}")),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join([*lines, ""])


def latex_document(tables: Sequence[Table]) -> str:
    def letters(table: Table) -> int:
        return sum(
            max(map(len, column)) + 3 for column in zip(table.header, *table.rows, strict=True)
        )

    width = max(18, *(4 + letters(table) // 5 for table in tables))
    height = max(7 + len(table.rows) // 2 + len(table.title) // 150 for table in tables)
    return _DOCUMENT % (width, height, "\\clearpage\n".join(map(latex, tables)))


def beyond_pdflatex(text: str) -> str:
    """The letters of a LaTeX text that its default fonts lack."""
    return "".join(dict.fromkeys(re.findall("[^\x00-\u017f\u2010-\u2027]", text)))


def table_csv(table: Table) -> str:
    return _csv([table.flat_header, *table.rows])


def as_csv(rows: Sequence[dict[str, object]]) -> str:
    header = list(dict.fromkeys(key for row in rows for key in row))
    return _csv([header, *([row.get(key) for key in header] for row in rows)])


TABLE_FORMATS: dict[str, Callable[[Table], str]] = {
    "markdown": markdown,
    "latex": latex,
    "csv": table_csv,
}


def _csv(rows: Iterable[Sequence[object]]) -> str:
    """A text that a spreadsheet would run as a formula gets an apostrophe before it."""
    text, formula = io.StringIO(), re.compile(r"^(?=\s*[=+\-@])(?![+-][\d.]+$)")
    csv.writer(text, lineterminator="\n").writerows(
        [formula.sub("'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def _cells(table: Table, text: Callable[[str], str], bold: str) -> list[list[str]]:
    return [
        [
            bold.format(text(cell)) if (i, j) in table.bold else text(cell)
            for j, cell in enumerate(row)
        ]
        for i, row in enumerate(table.rows)
    ]


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~]", r"\\\g<0>", " ".join(text.split()))


def _latex_text(text: str) -> str:
    return text.translate(str.maketrans(_LATEX))
