"""`harness chat`."""

from typing import Annotated

from typer import Option

from tkg.errors import HarnessError
from tkg.harness.cli.options import Data, Model, Settings, require_extra


def chat(
    data: Data = None,
    web: Annotated[bool, Option("--web", help="Serve a page on loopback.")] = False,
    port: Annotated[int, Option(min=0, max=65535, help="Of that page; 0 is any.")] = 7860,
    as_json: Annotated[bool, Option("--json", help="One JSON object for each turn.")] = False,
    llm: Annotated[
        str | None, Option(metavar="NAME|URL|hf:MODEL", help="Without it, the planner leads.")
    ] = None,
    model: Model = None,
    settings: Settings = None,
) -> None:
    """Talk to a graph: questions, follow-ups and forecasts, with the facts behind them."""
    from tkg.harness.cli.conversation import in_terminal, on_web
    from tkg.harness.run.overrides import parse_assignments
    from tkg.harness.workspace import GraphWorkspace

    if model and not llm:
        raise HarnessError("--model picks among the models of a server that --llm names.")
    if web:
        require_extra("web", "starlette", "uvicorn")
    workspace = GraphWorkspace(data, llm, model, parse_assignments(settings or []))
    if web:
        on_web(workspace, port)
    else:
        in_terminal(workspace, as_json)
