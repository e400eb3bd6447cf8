"""`harness serve`."""

from typing import Annotated

from typer import Argument, Option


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
