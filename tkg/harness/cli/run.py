"""`harness run`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from tkg.errors import HarnessError
from tkg.harness.cli.options import Llm, Model, Settings, items_of, require_extra


def run(
    suite: Annotated[
        str, Option(metavar="NAME", help="A suite's name, a YAML file, or a run.json.")
    ],
    systems: Annotated[
        str | None, Option(metavar="A,B", help="Names, or module:Class. Default: the suite's.")
    ] = None,
    data: Annotated[
        str | None, Option(metavar="NAME|PATH,...", help="Data sets, folders or tables of facts.")
    ] = None,
    profile: Annotated[
        Literal["quick", "full"], Option(help="Sized for two CPU cores, or as in the papers.")
    ] = "quick",
    limit: Annotated[int | None, Option(min=1, metavar="N", help="Score only N questions.")] = None,
    split: Annotated[Literal["test", "valid"], Option(help="The questions to score.")] = "test",
    seeds: Annotated[str | None, Option(metavar="0,1,2", help="Train once with each.")] = None,
    llm: Llm = None,
    model: Model = None,
    settings: Settings = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The run folder. Default: a new one under runs/.")
    ] = None,
    predictions: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Score answers made elsewhere; repeatable.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run the jobs on a Dask cluster.")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show what it would do.")] = False,
) -> None:
    """Run a suite, print its results and write a report. Repeating a command resumes it."""
    from tkg.core.progress import say
    from tkg.harness.cli.results import print_results
    from tkg.harness.cli.terminal import output, plain, print_table
    from tkg.harness.report.write import write_report
    from tkg.harness.run import runner
    from tkg.harness.run.dry_run import work_ahead
    from tkg.harness.run.overrides import parse_assignments
    from tkg.harness.run.request import Request

    listed = [] if seeds is None else items_of("--seeds", seeds)
    if not all(seed.isdecimal() and int(seed) < 2**32 for seed in listed):
        raise HarnessError(f"--seeds takes whole numbers such as 0,1,2, not {seeds!r}.")
    if scheduler:
        require_extra("cluster", "distributed")
    request = Request(
        suite=suite,
        systems=None if systems is None else items_of("--systems", systems),
        data=data if not data or Path(data).exists() else items_of("--data", data),
        profile=profile,
        limit=limit,
        split=split,
        seeds=list(map(int, listed)),
        llm=llm,
        model=model,
        settings=parse_assignments(settings or []),
        out=out,
        predictions=predictions or [],
        scheduler=scheduler,
    )
    if dry_run:
        table, sentences = work_ahead(request)
        print_table(table)
        output().print(plain("\n".join(sentences)), soft_wrap=True)
        return
    try:
        folder = runner.run(request)
    except KeyboardInterrupt:
        say("Stopped. Repeat the command to resume the run.")
        raise
    print_results(write_report(folder.read()), folder.path)
    runner.require_finished(folder)
