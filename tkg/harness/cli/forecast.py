"""`harness forecast`."""

import json
from typing import Annotated

from typer import Argument, Option

from tkg.errors import HarnessError
from tkg.harness.cli.options import Data, Llm, Model, Settings


def forecast(
    subject: Annotated[str, Argument(help="An entity; near misses are forgiven.")],
    relation: Annotated[str, Argument()],
    at: Annotated[str, Option(metavar="DATE", help="Only earlier facts are used.")],
    data: Data = None,
    system: Annotated[str, Option(metavar="NAME", help="See `harness ls systems`.")] = "ranker",
    inverse: Annotated[bool, Option("--inverse", help="Ask who will do it to SUBJECT.")] = False,
    as_json: Annotated[bool, Option("--json", help="One JSON object.")] = False,
    llm: Llm = None,
    model: Model = None,
    settings: Settings = None,
) -> None:
    """Rank the objects of a future fact, with the reasons. The first use fits a model."""
    from tkg.harness.cli import replies
    from tkg.harness.run.data import run_source
    from tkg.harness.run.overrides import parse_assignments
    from tkg.harness.run.request import Request, plan_run
    from tkg.harness.workspace import forecast_asker

    values = parse_assignments(settings or [])
    plan = plan_run(Request("forecast", [system], data, llm=llm, model=model, settings=values))
    asker = forecast_asker(run_source(plan)[0], plan.entries[0])
    reply = asker.forecast(subject, relation, at, inverse=inverse)
    if as_json:
        print(json.dumps(reply))
    else:
        replies.print_forecast(reply)
    if reply.get("error"):
        raise HarnessError(f"{system} failed: {reply['error']}")
