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
