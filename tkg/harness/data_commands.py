"""`harness data` and `harness build`. Like every command, they import what they need."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from tkg.errors import HarnessError
from tkg.harness.options import Data, Settings, items_of

data_app = typer.Typer(help="Work with data sets.", no_args_is_help=True)
build_app = typer.Typer(help="Build a graph or a benchmark.", no_args_is_help=True)

DataName = Annotated[str | None, Argument(metavar="NAME|PATH", help="As for --data.")]


@data_app.command()
def pull(name: Annotated[str, Argument(help="A name from `harness ls data`.")]) -> None:
    """Download a data set ahead of time, and verify its checksums."""
    from tkg.benchmarks.sources import find_source

    graph, _ = find_source(name).read()
    print(f"{name}: {len(graph):,} facts about {len(graph.keys):,} entities")


@data_app.command()
def check(name: DataName = None, data: Data = None, settings: Settings = None) -> None:
    """Read a data set, and count what could distort a score. Only a faulty file is an error."""
    from tkg.benchmarks.sources import find_source
    from tkg.harness import terminal
    from tkg.harness.data_check import check_data
    from tkg.harness.overrides import parse_assignments
    from tkg.harness.request import check_keys, run_settings

    check_keys(values := parse_assignments(settings or []), {})
    if not (name := _one_of(name, data)):
        raise HarnessError("Give a data set, a folder or a file to check.")
    terminal.print_table(check_data(find_source(name, run_settings(values).reading)))


@data_app.command()
def export(
    out: Annotated[Path, Option(metavar="DIR", help="A new folder.")],
    name: DataName = None,
    data: Data = None,
    suite: Annotated[str | None, Option(metavar="NAME", help="With its questions.")] = None,
    settings: Settings = None,
) -> None:
    """Write facts and questions as a folder that Hugging Face `datasets` loads."""
    from tkg.harness import terminal
    from tkg.harness.data_export import export_data
    from tkg.harness.overrides import parse_assignments

    if (name := _one_of(name, data)) == "mul2q":  # the benchmark goes by its suite's name
        name, suite = None, suite or name
    if not (name or suite):
        raise HarnessError("Give a data set, a folder or a file to export, or --suite.")
    terminal.print_table(export_data(suite, name, out, parse_assignments(settings or [])))


def _one_of(name: str | None, data: str | None) -> str | None:
    if name and data:
        raise HarnessError("Give the data either by itself or with --data.")
    return name or data


@build_app.command("graph")
def build_graph(
    out: Annotated[Path, Option(metavar="DIR", help="Repeating a command resumes it here.")],
    seeds: Annotated[
        Path | None, Option(metavar="FILE", help="A Wikidata id or Wikipedia title on each line.")
    ] = None,
    languages: Annotated[str, Option(metavar="en,fr,zh", help="Of the labels.")] = "en",
    rounds: Annotated[int, Option(min=1, metavar="N", help="At most.")] = 3,
    max_entities: Annotated[int, Option(min=1, metavar="N", help="To expand.")] = 20_000,
    dump: Annotated[Path | None, Option(metavar="FILE", help="Instead of the API.")] = None,
    contact: Annotated[str | None, Option(metavar="EMAIL|URL", help="For Wikimedia.")] = None,
    api: Annotated[str | None, Option(metavar="URL", help="Another Wikibase's api.php.")] = None,
) -> None:
    """Expand breadth-first from seed entities through Wikidata's dated statements."""
    from tkg.benchmarks.wikidata.api import URL
    from tkg.harness import build, terminal

    codes, origin = items_of("--languages", languages.lower()), dump or api or URL
    terminal.print_table(
        build.build_graph(out, seeds, codes, rounds, max_entities, origin, contact)
    )


@build_app.command("questions")
def build_questions(
    data: Annotated[str, Option(metavar="NAME|PATH", help="The graph.")],
    out: Annotated[Path, Option(metavar="DIR", help="A new folder.")],
    settings: Settings = None,
) -> None:
    """Write a Mul²Questions benchmark for any graph, as `datasets` folders with a data card."""
    from tkg.harness import build, terminal
    from tkg.harness.overrides import parse_assignments

    terminal.print_table(build.build_questions(data, out, parse_assignments(settings or [])))
