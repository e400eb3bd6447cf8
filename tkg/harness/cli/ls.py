"""`harness ls`."""

from typing import Annotated, Literal

from typer import Argument

from tkg.errors import HarnessError


def ls(
    kind: Annotated[
        Literal["suites", "systems", "data", "models", "runs"] | None, Argument()
    ] = None,
) -> None:
    """List the suites, systems, data sets and language models; or the runs under runs/."""
    if kind == "runs":
        from tkg.harness.cli.terminal import print_table
        from tkg.harness.run.listing import runs_table

        print_table(runs_table())
        return
    from tkg.benchmarks.sources import PLUGIN_GROUP, REGISTERED
    from tkg.configs import read_yaml, shipped
    from tkg.core import plugins, registry

    def summary(system: str) -> str:
        try:
            return registry.system(system).summary
        except HarnessError as error:
            return str(error)

    listings = {
        "suites": {name: read_yaml(path)["summary"] for name, path in shipped("suites").items()},
        "systems": {name: summary(name) for name in registry.names()},
        "data": dict.fromkeys(plugins.offered(PLUGIN_GROUP), "From a plugin") | REGISTERED,
        "models": {name: read_yaml(path)["summary"] for name, path in shipped("models").items()},
    }
    for title in [kind] if kind else listings:
        print(f"{title}:", *(f"  {n:<16} {text}" for n, text in listings[title].items()), sep="\n")
