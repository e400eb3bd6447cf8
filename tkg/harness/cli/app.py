"""The commands, and what every one of them does before and after its own work."""

import atexit
import gc
import io
import sys
from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer import Option
from typer.core import TyperCommand

import tkg
from tkg.errors import HarnessError
from tkg.harness.cli import (
    ask,
    audit,
    build,
    cache,
    chat,
    data,
    forecast,
    ls,
    mcp,
    report,
    run,
    serve,
)


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Of an option that takes one value, the last would win in silence."""
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple and not getattr(option, "is_flag", False):
                is_list = "," in (option.metavar or "")
                advice = "Put commas between its values." if is_list else "It takes one value."
                raise HarnessError(f"{option.opts[0]} is given {times} times. {advice}")
        return super().parse_args(ctx, args)


def _group(about: str, *commands: Callable[..., None]) -> typer.Typer:
    group = typer.Typer(
        help=about,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for command in commands:
        group.command(cls=_Command)(command)
    return group


app = _group(
    "Evaluate question answering and forecasting over temporal knowledge graphs.",
    *(run.run, ask.ask, forecast.forecast, audit.audit, chat.chat),
    *(mcp.mcp, serve.serve, report.report, ls.ls, cache.cache),
)
app.add_typer(_group("Work with data sets.", data.pull, data.check, data.export), name="data")
app.add_typer(_group("Build a graph or a benchmark.", build.graph, build.questions), name="build")


@app.callback(invoke_without_command=True)
def _options(
    version: Annotated[bool, Option("--version", help="Show the version.")] = False,
) -> None:
    if version:
        print(f"tkg-harness {tkg.__version__}")
        raise typer.Exit


def _skip_last_collection() -> None:
    if "triton" not in sys.modules:  # which lists every object that is left as a leak
        gc.freeze()


def main() -> None:
    # Importing torch makes a million objects that live to the end. Collecting among them again and
    # again, and once more at exit, would take a quarter of a short command.
    gc.set_threshold(100_000)
    atexit.register(_skip_last_collection)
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
