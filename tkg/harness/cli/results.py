"""Prints a run's headline results. The report has the rest."""

from collections.abc import Sequence
from pathlib import Path

from tkg.harness.cli.terminal import output, plain, print_table
from tkg.harness.report import tables
from tkg.harness.report.finding import findings
from tkg.harness.report.results import Results
from tkg.harness.report.study import study_table


def print_results(reports: Sequence[Results], folder: Path | None = None) -> None:
    notes = dict.fromkeys(note for results in reports for note in results.info.notes)
    if any(row["cut_off"] for results in reports for row in results.rows):
        notes["Replies that were cut off are graded as far as they go. See max_new_tokens."] = None
    for line in [*notes, f"Report: {folder / 'report.html'}", ""] if folder else ():
        output().print(plain(line), soft_wrap=True)
    for results in reports:
        study = study_table(results) if folder else None
        # The table of all the examples comes last, next to the sentence about it.
        for table in (
            [study]
            if study and study.rows and not results.absent
            else tables.score_tables(results)[::-1]
        ):
            print_table(table)
    for sentence in (each for results in reports for each in findings(results)):
        output().print(plain(sentence), style="bold", soft_wrap=True)
