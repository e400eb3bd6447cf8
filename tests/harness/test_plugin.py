import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.events import event_rows, write_events
from tests.support import harness, rows_of
from tkg.agents.tools import call_tool, graph_tools
from tkg.core import registry
from tkg.harness.workspace import GraphWorkspace

EXAMPLE = Path(__file__).parents[2] / "examples" / "most-recent"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """What pip would write for the example's entry point."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    [(group, points)] = project["entry-points"].items()
    info = tmp_path / "most_recent-0.1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: most-recent\nVersion: 0.1.0\n")
    lines = [f"[{group}]", *map(" = ".join, points.items())]
    (info / "entry_points.txt").write_text("\n".join(lines))
    for folder in (tmp_path, EXAMPLE):
        monkeypatch.syspath_prepend(folder)
    registry.systems.cache_clear()
    yield
    registry.systems.cache_clear()


def test_another_packages_system_is_run_audited_and_offered_as_a_tool(installed, tmp_path):
    data = write_events(tmp_path / "events.csv", event_rows(12))
    options = "--systems", "most-recent", "--data", data
    assert harness("run", "--suite", "forecast", *options, "--out", tmp_path / "run").error is None
    assert rows_of(tmp_path / "run", slice="fact=seen")[0]["metrics"]["mrr"] > 0.3
    assert harness("audit", *options).error is None
    [tool] = [t for t in graph_tools(GraphWorkspace(str(data))) if t.name == "most-recent"]
    assert call_tool(tool, {"subject": "Person 3", "relation": "Call", "at": "2021"}).evidence


@pytest.fixture
def own_copy(installed, tmp_path, monkeypatch):
    """The example where it can be edited, and the command in a process that starts afresh."""
    source = (EXAMPLE / "most_recent.py").copy_into(tmp_path)
    data = write_events(tmp_path / "events.csv", event_rows(12))

    def command(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
        words = [sys.executable, "-m", "tkg", *arguments]
        return subprocess.run(words, env=environment, capture_output=True, text=True)

    options = "--systems", "most-recent,recurrency", "--data", data, "--out", tmp_path / "run"
    return source, command, lambda: command("run", "--suite", "forecast", *options)


def test_an_edited_system_runs_again_and_no_other_does(own_copy, tmp_path):
    source, _, run = own_copy
    run()
    [before] = rows_of(tmp_path / "run", system="most-recent", slice="all")
    source.write_text(source.read_text().replace("return scores", "return np.zeros_like(scores)"))
    again = run()
    [after] = rows_of(tmp_path / "run", system="most-recent", slice="all")
    assert after["metrics"]["mrr"] < 0.05 < 0.3 < before["metrics"]["mrr"]
    assert "Running recurrency" not in again.stderr
    assert len(list(tmp_path.glob("run/superseded/*/most-recent-seed0.jsonl"))) == 1


@pytest.mark.parametrize(
    ("line", "fault", "cause"),
    [
        ("import numpy as np", "import nothing_such", "No module named 'nothing_such'"),
        ("return scores", "return 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_faulty_plugin_alone_fails(own_copy, tmp_path, line, fault, cause):
    source, command, run = own_copy
    whole = source.read_text()
    source.write_text(whole.replace(line, fault))
    done, listed = run(), command("ls", "systems")
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert re.search(rf"most-recent failed: .*{cause}.*most_recent.py, line \d+", done.stderr)
    assert "most-recent (failed)" in done.stdout
    assert rows_of(tmp_path / "run", system="recurrency")
    assert (listed.returncode, listed.stderr) == (0, "")
    source.write_text(whole)
    assert run().returncode == 0
