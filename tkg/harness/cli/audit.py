"""`harness audit`."""

from typing import Annotated

from typer import Option

from tkg.errors import HarnessError
from tkg.harness.cli.options import Data, Llm, Model, Settings, items_of


def audit(
    systems: Annotated[
        str | None,
        Option("--systems", "--system", metavar="A,B", help="Default: all that need no LLM."),
    ] = None,
    data: Data = None,
    limit: Annotated[int, Option(min=10, metavar="N", help="Past facts to fit on.")] = 3_000,
    llm: Llm = None,
    model: Model = None,
    settings: Settings = None,
) -> None:
    """Check that forecasters use neither future facts nor the other queries of a batch."""
    from tkg.core import registry
    from tkg.harness.cli import terminal
    from tkg.harness.run.data import run_source
    from tkg.harness.run.overrides import parse_assignments
    from tkg.harness.run.request import Request, plan_run
    from tkg.harness.tasks.forecast.audit import audit_entries

    every = [
        name
        for name, spec in registry.systems().items()
        if spec.task == "forecast" and (llm or not spec.uses_llm)
    ]
    names = every if systems is None else items_of("--systems", systems)
    values = parse_assignments(settings or [])
    plan = plan_run(Request("forecast", names, data, llm=llm, model=model, settings=values))
    table, faults = audit_entries(plan.entries, run_source(plan)[0], limit)
    terminal.print_table(table)
    if faults := [*faults, *(f"{name} failed: {why}" for name, why in plan.failures.items())]:
        raise HarnessError("\n".join(faults))
