"""`harness data`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tkg.errors import HarnessError
from tkg.harness.cli.options import Data, Settings

DataName = Annotated[str | None, Argument(metavar="NAME|PATH", help="As for --data.")]


def pull(name: Annotated[str, Argument(help="A name from `harness ls data`.")]) -> None:
    """Download a data set ahead of time, and verify its checksums."""
    from tkg.benchmarks.sources import find_source

    graph, _ = find_source(name).read()
    print(f"{name}: {len(graph):,} facts about {len(graph.keys):,} entities")


def check(name: DataName = None, data: Data = None, settings: Settings = None) -> None:
    """Read a data set, and count what could distort a score. Only a faulty file is an error."""
    from tkg.benchmarks.sources import find_source
    from tkg.harness.cli import terminal
    from tkg.harness.data.check import check_data
    from tkg.harness.run.overrides import parse_assignments
    from tkg.harness.run.request import check_keys, run_settings

    check_keys(values := parse_assignments(settings or []))
    if not (name := _one_of(name, data)):
        raise HarnessError("Give a data set, a folder or a file to check.")
    terminal.print_table(check_data(find_source(name, run_settings(values).reading)))


def export(
    out: Annotated[Path, Option(metavar="DIR", help="A new folder.")],
    name: DataName = None,
    data: Data = None,
    suite: Annotated[str | None, Option(metavar="NAME", help="With its questions.")] = None,
    settings: Settings = None,
) -> None:
    """Write facts and questions as a folder that Hugging Face `datasets` loads."""
    from tkg.harness.cli import terminal
    from tkg.harness.data.export import export_data
    from tkg.harness.run.overrides import parse_assignments

    if (name := _one_of(name, data)) == "mul2q":  # the benchmark goes by its suite's name
        name, suite = None, suite or name
    if not (name or suite):
        raise HarnessError("Give a data set, a folder or a file to export, or --suite.")
    terminal.print_table(export_data(suite, name, out, parse_assignments(settings or [])))


def _one_of(name: str | None, data: str | None) -> str | None:
    if name and data:
        raise HarnessError("Give the data either by itself or with --data.")
    return name or data
