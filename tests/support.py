"""Small graphs, and a way to call the command line."""

import json
import socket
import sys
from types import SimpleNamespace
from unittest.mock import patch

from tkg.graph.graph import Fact, Graph
from tkg.graph.times import Open, Time
from tkg.graph.values import Value
from tkg.harness.cli import main

PRESIDENT = "President of the United States"
PRESIDENTS = f"""
Bill Clinton|position held|{PRESIDENT}|1993|2001
George W. Bush|position held|{PRESIDENT}|2001|2009
Barack Obama|position held|{PRESIDENT}|2009|2017
Donald Trump|position held|{PRESIDENT}|2017|2021
Barack Obama|award received|Nobel Peace Prize|2009|2009
Barack Obama|spouse|Michelle Obama|1992|
Al Gore|award received|Nobel Peace Prize|2007|2007
"""


def graph_of(table):
    """Rows of `subject|relation|object|start|end`, where ? is unknown and a blank is ongoing."""
    open_ends = {"?": Open.UNKNOWN, "": Open.ONGOING}
    rows = [line.strip().split("|") for line in table.strip().splitlines()]
    return Graph.from_facts(
        Fact(*row[:3], *(open_ends.get(cell) or Time.from_iso(cell) for cell in row[3:]))
        for row in rows
    )


def labels(graph, answers):
    return [str(a) if isinstance(a, Time | Value) else graph.labels[a] for a in answers]


def write_data(folder, questions, table=PRESIDENTS):
    folder.mkdir(exist_ok=True)
    facts = "subject,relation,object,start,end" + table.replace("|", ",")
    (folder / "facts.csv").write_text(facts, encoding="utf-8")
    (folder / "questions.jsonl").write_text("\n".join(map(json.dumps, questions)))
    return folder


def harness(*arguments):
    """Run the command in this process. `error` is the message of a non-zero exit."""
    with patch.object(sys, "argv", ["harness", *map(str, arguments)]):
        try:
            main()
        except SystemExit as stop:
            return SimpleNamespace(error=stop.code or None)
    raise AssertionError("the command line always exits")


def rows_of(run, **wanted):
    rows = json.loads((run / "results.json").read_text())["rows"]
    return [row for row in rows if wanted.items() <= row.items()]


def records_of(run, system, seed=0):
    lines = (run / "predictions" / f"{system}-seed{seed}.jsonl").read_text().splitlines()
    return list(map(json.loads, lines))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
