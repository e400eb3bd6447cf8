"""The `harness` command. Commands import what they need, so that `--help` is instant."""

import atexit
import gc
import io
import json
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import tkg
from tkg.errors import HarnessError
from tkg.harness.data_commands import build_app, data_app
from tkg.harness.options import Data, Llm, Model, Settings, items_of, require_extra

app = typer.Typer(
    help="Evaluate question answering and forecasting over temporal knowledge graphs.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(data_app, name="data")
app.add_typer(build_app, name="build")


@app.callback(invoke_without_command=True)
def _options(
    version: Annotated[bool, Option("--version", help="Show the version.")] = False,
) -> None:
    if version:
        print(f"tkg-harness {tkg.__version__}")
        raise typer.Exit


@app.command()
def run(
    suite: Annotated[str, Option(metavar="NAME", help="A suite's name, or a YAML file.")],
    systems: Annotated[str | None, Option(metavar="A,B", help="Instead of the suite's.")] = None,
    data: Data = None,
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
) -> None:
    """Run a suite, print its results and write a report. Repeating a command resumes it."""
    from tkg.harness import runner, terminal
    from tkg.harness.overrides import parse_assignments
    from tkg.harness.request import Request

    listed = [] if seeds is None else items_of("--seeds", seeds)
    if not all(seed.isdecimal() and int(seed) < 2**32 for seed in listed):
        raise HarnessError(f"--seeds takes whole numbers such as 0,1,2, not {seeds!r}.")
    if scheduler:
        require_extra("cluster", "distributed")
    request = Request(
        suite=suite,
        systems=None if systems is None else items_of("--systems", systems),
        data=data,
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
    folder, results = runner.run(request)
    terminal.print_results(folder, results)
    folder.info.raise_failures()


@app.command()
def ask(
    question: Annotated[str | None, Argument(help="In English.")] = None,
    file: Annotated[Path | None, Option(metavar="QUESTIONS", help="JSON Lines or a table.")] = None,
    data: Data = None,
    system: Annotated[str, Option(metavar="NAME", help="See `harness ls systems`.")] = "planner",
    as_json: Annotated[bool, Option("--json", help="One JSON object for each question.")] = False,
    llm: Llm = None,
    model: Model = None,
    settings: Settings = None,
) -> None:
    """Answer a question from a graph, with the plan and the facts. The first use fits a model."""
    from tkg.graph.read.questions import checked_question, read_questions
    from tkg.harness.ask import Asker
    from tkg.harness.overrides import parse_assignments
    from tkg.harness.replies import print_reply
    from tkg.harness.request import run_settings

    if (question is None) == (file is None):
        raise HarnessError("Give either a question or --file.")
    values, texts = parse_assignments(settings or []), [question or ""]
    if file:
        rows = read_questions(file, run_settings(values).reading, labelled=False)
        texts = [row.text for row in rows]
    for text in texts:  # before the minutes that fitting may take
        checked_question(text)
    replies = Asker(data, system, llm, model, values).ask(texts)
    for reply in replies:
        if as_json:
            print(json.dumps(reply))
        else:
            print_reply(reply)
    if all("error" in reply for reply in replies):
        raise HarnessError(f"{system} failed: {replies[0]['error']}")


@app.command()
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
    from tkg.harness import replies
    from tkg.harness.forecast.ask import ForecastAsker
    from tkg.harness.overrides import parse_assignments
    from tkg.harness.request import Request

    values = parse_assignments(settings or [])
    request = Request("forecast", [system], data, llm=llm, model=model, settings=values)
    reply = ForecastAsker.of(request).forecast(subject, relation, at, inverse=inverse)
    if as_json:
        print(json.dumps(reply))
    else:
        replies.print_forecast(reply)


@app.command()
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
    from tkg.harness import terminal
    from tkg.harness.forecast.audit import audit_systems
    from tkg.harness.overrides import parse_assignments
    from tkg.harness.request import Request

    names = None if systems is None else items_of("--systems", systems)
    values = parse_assignments(settings or [])
    request = Request("forecast", names, data, limit=limit, llm=llm, model=model, settings=values)
    table, faults = audit_systems(request)
    terminal.print_table(table)
    if faults:
        raise HarnessError("\n".join(faults))


@app.command()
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
    from tkg.harness.chat import in_terminal, on_web
    from tkg.harness.overrides import parse_assignments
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


@app.command()
def mcp(data: Data = None, llm: Llm = None, model: Model = None, settings: Settings = None) -> None:
    """Serve every system and the graph's lookups as MCP tools, on standard input and output."""
    require_extra("mcp", "mcp")
    from tkg.agents.mcp_server import serve_tools
    from tkg.agents.tools import graph_tools
    from tkg.harness.overrides import parse_assignments
    from tkg.harness.workspace import GraphWorkspace

    serve_tools(graph_tools(GraphWorkspace(data, llm, model, parse_assignments(settings or []))))


@app.command()
def serve(
    model: Annotated[str, Argument(metavar="NAME|hf:MODEL")] = "llama-2-13b",
    flags: Annotated[list[str] | None, Argument(help="For vLLM itself, after --.")] = None,
    port: Annotated[int, Option(min=1, max=65535)] = 8000,
    cpu: Annotated[bool, Option("--cpu", help="For a CPU build of vLLM.")] = False,
    wait: Annotated[float, Option(metavar="SECONDS", help="For it to start.")] = 1800,
) -> None:
    """Start vLLM on loopback, and print its URL once it answers. Ctrl-C stops it."""
    from tkg.llm.serving import serve_until_stopped

    serve_until_stopped(model, port, cpu, wait, flags or [])


@app.command()
def report(
    folders: Annotated[list[Path], Argument(metavar="RUN...", help="Run folders.")],
    export: Annotated[
        Literal["markdown", "csv", "latex"] | None, Option("--format", help="Print it like this.")
    ] = None,
) -> None:
    """Score a run's stored predictions again and rewrite its report; or compare or export runs."""
    from tkg.harness import comparison, terminal
    from tkg.harness.export import TABLE_FORMATS, as_csv
    from tkg.harness.report import write_report
    from tkg.harness.store import RunFolder

    if len(folders) == 1 and not export:
        stored = RunFolder.open(folders[0])
        terminal.print_results(stored, write_report(stored))
    elif export == "csv":
        print(as_csv(comparison.flat_rows(comparison.compared(folders))), end="")
    else:
        found = comparison.summary_tables(comparison.compared(folders))
        for table in [*comparison.study_tables(folders), *found]:
            if export:
                print(TABLE_FORMATS[export](table))
            else:
                terminal.print_table(table)


@app.command()
def ls(
    kind: Annotated[Literal["suites", "systems", "data", "models"] | None, Argument()] = None,
) -> None:
    """List the suites, systems, data sets and language models."""
    from tkg.benchmarks.sources import REGISTERED
    from tkg.configs import read_yaml, shipped
    from tkg.core import registry

    listings = {
        "suites": {name: read_yaml(path)["summary"] for name, path in shipped("suites").items()},
        "systems": {name: spec.summary for name, spec in registry.systems().items()},
        "data": REGISTERED,
        "models": {name: read_yaml(path)["summary"] for name, path in shipped("models").items()},
    }
    for title in [kind] if kind else listings:
        print(f"{title}:", *(f"  {n:<17}{text}" for n, text in listings[title].items()), sep="\n")


def main() -> None:
    # Importing torch makes a million objects that live to the end. Collecting among them again and
    # again, and once more at exit, would take a quarter of a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has every letter
    try:
        app()
    except HarnessError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:  # a full disk, or a folder that cannot be written
        sys.exit(
            f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}"
        )
