"""`harness report`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from tkg.errors import HarnessError
from tkg.harness.cli.options import items_of

TableName = Literal["scores", "intervals", "slices", "pairs", "study", "published"]


def report(
    folders: Annotated[list[Path], Argument(metavar="RUN...", help="Run folders.")],
    export: Annotated[
        Literal["markdown", "csv", "latex"] | None, Option("--format", help="Print it like this.")
    ] = None,
    table: Annotated[
        TableName | None,
        Option(help="Default: scores, or a study's own. For CSV, every figure in long form."),
    ] = None,
    metrics: Annotated[
        str | None, Option(metavar="A,B", help="Such as mrr,hits@1, or a plugin's. Default: all.")
    ] = None,
    scale: Annotated[int, Option(metavar="1|100", help="Of the table of scores.")] = 1,
    standalone: Annotated[bool, Option("--standalone", help="A whole LaTeX document.")] = False,
    figures: Annotated[
        Path | None, Option(metavar="DIR", help="Write each chart there, as SVG and PDF.")
    ] = None,
) -> None:
    """Score a run's stored predictions again and rewrite its report; or join or export runs."""
    from tkg.core.progress import say
    from tkg.harness.cli.results import print_results
    from tkg.harness.cli.terminal import print_table
    from tkg.harness.report.chosen_tables import chosen_tables
    from tkg.harness.report.comparison import compared, with_studies_whole
    from tkg.harness.report.export import TABLE_FORMATS, as_csv, beyond_pdflatex, latex_document
    from tkg.harness.report.figures import write_figures
    from tkg.harness.report.flat_rows import flat_rows
    from tkg.harness.report.write import write_report
    from tkg.harness.run.store import RunFolder
    from tkg.harness.tasks.own_metrics import metric_name

    if scale not in (1, 100) or (scale != 1 and table not in (None, "scores")):
        raise HarnessError("--scale is 1 or 100, and applies to the table of scores.")
    if standalone and export != "latex":
        raise HarnessError("--standalone goes with --format latex.")
    wanted = [] if metrics is None else items_of("--metrics", metrics)
    wanted = [
        name.lower() if name.lower().startswith(("hits@", "mrr")) else name for name in wanted
    ]
    runs = [
        RunFolder.open(path).read(wanted) for path in {p.resolve(): p for p in folders}.values()
    ]
    is_chosen = bool(table or wanted or scale != 1)
    if export == "csv" and not is_chosen:
        print(as_csv(flat_rows(compared(runs))), end="")
    elif export or is_chosen:
        is_study = len(runs) == 1 and runs[0].info.study and not runs[0].info.missing()
        name = table or ("study" if is_study and not is_chosen else "scores")
        found = chosen_tables(runs, name, list(map(metric_name, wanted)), scale)
        if export:
            text = "\n".join(map(TABLE_FORMATS[export], found))
            print(latex_document(found) if standalone else text, end="")
            if export == "latex" and (letters := beyond_pdflatex(text)):
                say(f"pdflatex cannot set {letters}. Use lualatex, with a font that has them.")
        for each in () if export else found:
            print_table(each)
    elif len(runs) > 1 and not figures:
        print_results(compared(runs))
    elif not figures:
        print_results(write_report(runs[0]), runs[0].path)
    for path in write_figures(with_studies_whole(runs), figures) if figures else ():
        (say if export or is_chosen else print)(str(path))
    for run in runs:
        if problems := run.info.problems():
            advice = f"{run.path} is unfinished. Repeat its command to resume it."
            say("\n".join([advice, *problems]))
