"""`harness report`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option


def report(
    folders: Annotated[list[Path], Argument(metavar="RUN...", help="Run folders.")],
    export: Annotated[
        Literal["markdown", "csv", "latex"] | None, Option("--format", help="Print it like this.")
    ] = None,
) -> None:
    """Score a run's stored predictions again and rewrite its report; or compare or export runs."""
    from tkg.core.progress import say
    from tkg.harness.cli.results import print_results
    from tkg.harness.cli.terminal import print_table
    from tkg.harness.report.comparison import compared, flat_rows, summary_tables
    from tkg.harness.report.export import TABLE_FORMATS, as_csv
    from tkg.harness.report.write import write_report
    from tkg.harness.run.store import RunFolder

    runs = [RunFolder.open(path).read() for path in {p.resolve(): p for p in folders}.values()]
    if len(runs) == 1 and not export:
        print_results(write_report(runs[0]), runs[0].path)
    elif export == "csv":
        print(as_csv(flat_rows(compared(runs))), end="")
    else:
        for table in summary_tables(runs, compared(runs)):
            if export:
                print(TABLE_FORMATS[export](table))
            else:
                print_table(table)
    for run in runs:
        if problems := run.info.problems():
            say(
                "\n".join(
                    [f"{run.path} is unfinished. Repeat its command to resume it.", *problems]
                )
            )
