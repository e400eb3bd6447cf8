"""`harness ask`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tkg.errors import HarnessError
from tkg.harness.cli.options import Data, Llm, Model, Settings


def ask(
    question: Annotated[str | None, Argument(help="In English.")] = None,
    file: Annotated[
        Path | None, Option(metavar="QUESTIONS", help="One on each line, or a table.")
    ] = None,
    data: Data = None,
    system: Annotated[str, Option(metavar="NAME", help="See `harness ls systems`.")] = "planner",
    as_json: Annotated[bool, Option("--json", help="One JSON object for each question.")] = False,
    llm: Llm = None,
    model: Model = None,
    settings: Settings = None,
) -> None:
    """Answer a question from a graph, with the plan and the facts. The first use fits a model."""
    from tkg.core.progress import say
    from tkg.graph.read.questions import checked_question, read_questions
    from tkg.harness.cli.replies import print_reply
    from tkg.harness.run.overrides import parse_assignments
    from tkg.harness.run.request import Request, plan_run, run_settings
    from tkg.harness.tasks.qa.asking import replies_of
    from tkg.harness.workspace import GraphWorkspace

    if (question is None) == (file is None):
        raise HarnessError("Give either a question or --file.")
    values, texts = parse_assignments(settings or []), [question or ""]
    if file:
        rows = read_questions(file, run_settings(values).reading, labelled=False, note=say)
        texts = [row.text for row in rows]
    for text in texts:  # before the minutes that fitting may take
        checked_question(text)
    # Options that this one system would ignore are refused.
    plan_run(Request("qa", [system], llm=llm, model=model, settings=values))
    workspace = GraphWorkspace(data, llm, model, values)
    replies = replies_of(workspace.answerer(system), workspace.graph, texts)
    for reply in replies:
        if as_json:
            print(json.dumps(reply))
        else:
            print_reply(reply)
    if errors := [reply["error"] for reply in replies if "error" in reply]:
        share = f" on {len(errors):,} of {len(replies):,} questions" * (len(replies) > 1)
        raise HarnessError(f"{system} failed{share}: {errors[0]}")
