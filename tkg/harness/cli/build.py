"""`harness build`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tkg.harness.cli.options import Settings, items_of


def graph(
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
    from tkg.harness.cli import terminal
    from tkg.harness.data import build

    codes, origin = items_of("--languages", languages.lower()), dump or api or URL
    terminal.print_table(
        build.build_graph(out, seeds, codes, rounds, max_entities, origin, contact)
    )


def questions(
    data: Annotated[str, Option(metavar="NAME|PATH", help="The graph.")],
    out: Annotated[Path, Option(metavar="DIR", help="A new folder.")],
    settings: Settings = None,
) -> None:
    """Write a Mul²Questions benchmark for any graph, as `datasets` folders with a data card."""
    from tkg.harness.cli import terminal
    from tkg.harness.data import build
    from tkg.harness.run.overrides import parse_assignments

    terminal.print_table(build.build_questions(data, out, parse_assignments(settings or [])))
