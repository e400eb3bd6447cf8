"""Prints results on standard output."""

import re
import sys
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from tkg.harness import tables
from tkg.harness.results import Results
from tkg.harness.store import RunFolder
from tkg.harness.tables import Table

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> Text:
    """Text that neither Rich nor the terminal takes for an instruction."""
    return Text(_CONTROL.sub("?", text))


def _console() -> Console:
    # A file or a pipe has no width to keep to.
    return Console(highlight=False, width=None if sys.stdout.isatty() else 160)


def print_table(table: Table) -> None:
    if not table.rows:
        return
    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for i, heading in enumerate(table.header):
        is_label = i < table.label_columns
        grid.add_column(plain(heading), justify="left" if is_label else "right", overflow="fold")
    for row in table.rows:
        grid.add_row(*map(plain, row))
    console = _console()
    console.print(plain(table.title), style="bold")
    console.print(grid, "")


def print_results(folder: RunFolder, results: Results) -> None:
    info = folder.info
    for table in (
        tables.benchmark_table(info),
        tables.slice_table(results, tables.complete_systems(results), "hits@1", "Hits@1 by slice"),
        tables.system_table(results),
        tables.comparison_table(results),
        tables.published_table(info),
        *map(tables.score_table, tables.standings(results, info)),
    ):
        print_table(table)
    for line in (*info.notes, f"Report: {folder.path / 'report.html'}"):
        _console().print(plain(line), soft_wrap=True)


def print_reply(reply: dict[str, Any]) -> None:
    """An answer of `harness ask`, with its plan, and its facts as a timeline."""
    console = _console()

    def line(heading: str, text: str, style: str = "") -> None:
        console.print(Text(f"{heading:<12}", "dim") + plain(text), style=style, soft_wrap=True)

    line("Question", reply["question"])
    if reply["answers"]:
        line("Answer", "; ".join(reply["answers"]), "bold")
    else:
        why = reply.get("error") or reply.get("message") or "The system gave none."
        line("No answer", f"{reply['reason']}: {why}" if "reason" in reply else why, "bold")
    if reply.get("plan"):
        line("Plan", reply["plan"])
        line("Confidence", f"{reply['confidence']:.2f}")
    if reply.get("reply"):
        line("Reply", reply["reply"])
    facts = reply["evidence"]
    spans = [" to ".join(dict.fromkeys([fact["start"], fact["end"]])) for fact in facts]
    for i, (span, fact) in enumerate(zip(spans, facts, strict=True)):
        names = " · ".join(dict.fromkeys([fact["subject"], fact["relation"], fact["object"]]))
        line("" if i else "Timeline", f"{span:<{max(map(len, spans))}}  {names}")
    console.print()
