"""No output of a run shows a number without what a reader must know of it."""

import csv
import io
import json
import re
import subprocess
import sys

import pytest

from tests.events import event_rows, register, write_events
from tests.forecasters import Counting
from tests.support import PRESIDENT, harness, rows_of, write_data
from tkg.core import registry
from tkg.core.examples import Prediction


class Fragile:
    def __init__(self, settings, graph, seed):
        self.obama = graph.entity_ids["Barack Obama"]

    def predict(self, questions):
        return [{True: Prediction([self.obama])}["2012" not in q.text] for q in questions]


@pytest.fixture
def fragile(monkeypatch):
    spec = registry.SystemSpec(summary="", implementation=f"{__name__}:Fragile", learns=False)
    monkeypatch.setitem(registry.systems(), "fragile", spec)


@pytest.fixture
def questions(tmp_path):
    rows = [
        {"question": f"Who was {PRESIDENT} in {year}?", "answers": ["Barack Obama"]}
        for year in range(2010, 2018)
    ]
    return write_data(tmp_path / "data", [*rows, rows[0] | {"split": "train"}])


@pytest.fixture
def forecast(tmp_path, monkeypatch):
    register(monkeypatch, "counting", "Counting")
    data = write_events(tmp_path / "events.csv", event_rows(20))

    def run(*options, suite="forecast", out="run"):
        return harness("run", "--suite", suite, "--data", data, "--out", tmp_path / out, *options)

    return run


def outputs(capsys, *runs):
    """Every table of the terminal, the page and each export, as lines."""
    found = {}
    for name in ("terminal", "markdown", "latex", "csv"):
        capsys.readouterr()
        harness("report", *runs, *["--format", name] * (name != "terminal"))
        found[name] = capsys.readouterr().out.splitlines()
    page = (runs[0] / "report.html").read_text()
    return found | {"page": re.findall(r'<tr>.*</tr>|<div class="bar">.*', page)}


def assert_marked(found, system, *marks):
    for name, lines in found.items():
        own = [line for line in lines if system in line and re.search(r"\d\.\d{3}", line)]
        own = [line for line in own if "et al" not in line]
        assert own and all(mark in line for line in own for mark in marks), name


def test_a_server_that_fails_halfway_leaves_an_incomplete_row(questions, server, tmp_path, capsys):
    server.answer = lambda _: (400, {"error": "gone"}) if len(server.requests) > 4 else "Obama"
    options = "--data", questions, "--systems", "llm-zero", "--llm", server.url, "--out", tmp_path
    error = harness("run", "--suite", "qa", *options, "--set", "concurrency=1").error
    assert re.search(r"4 of its examples failed.*gone.*Repeat the command", error, re.DOTALL)
    assert json.loads((tmp_path / "results.json").read_text())["comparisons"] == []
    assert_marked(outputs(capsys, tmp_path), "llm-zero", "incomplete", "stub-model")


def test_a_stopped_run_is_called_unfinished_until_it_is_resumed(
    forecast, tmp_path, capsys, monkeypatch, empty_cache
):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(Counting, "fit", interrupt)
        assert forecast("--systems", "recurrency,counting").error
    for name, lines in outputs(capsys, tmp_path / "run").items():
        assert any("counting" in line and "unfinished" in line for line in lines), name
    assert forecast("--systems", "recurrency,counting").error is None
    assert "unfinished" not in str(outputs(capsys, tmp_path / "run"))


def test_the_protocol_is_in_every_row_also_among_other_runs(forecast, tmp_path, capsys):
    for out in ("run", "again"):
        forecast("--systems", "counting", "--set", "filter=raw", "--set", "steps=multi", out=out)
    for runs in ([tmp_path / "run"], [tmp_path / "run", tmp_path / "again"]):
        for system in ("counting", "shortcut-last-step"):
            assert_marked(outputs(capsys, *runs), system, "raw filter", "multi-step")


def test_variants_with_other_protocols_are_not_paired(forecast, tmp_path, capsys):
    suite = tmp_path / "own.yaml"
    suite.write_text("extends: forecast\nstudy: Filter\nvariants: {a: {}, b: {filter: raw}}")
    assert forecast("--systems", "counting", suite=suite).error is None
    tests = json.loads((tmp_path / "run" / "results.json").read_text())["comparisons"]
    assert [len(set(test["variants"])) for test in tests] == [1, 1]
    table = outputs(capsys, tmp_path / "run")["markdown"]
    assert any(re.match(r"\| counting \| [\d.]+ \| [\d.]+ \(raw filter\)", line) for line in table)


def test_published_figures_have_a_table_of_their_own(questions, fragile, tmp_path, capsys):
    suite = tmp_path / "own.yaml"
    suite.write_text("extends: qa\npublished: {fragile (Some 2024): {hits@1: 0.614}}")
    options = "--data", questions, "--systems", "fragile", "--out", tmp_path / "run"
    harness("run", "--suite", suite, *options)
    found = outputs(capsys, tmp_path / "run")
    assert [re.findall(r"\d\.\d{3}", line) for line in found["page"] if "0.614" in line] == [
        ["0.614"]
    ]
    assert "0.614" not in str([lines for name, lines in found.items() if name != "page"])
    harness("report", tmp_path / "run", "--format", "latex", "--table", "published")
    assert re.search("Published, on other questions.*0.614", capsys.readouterr().out, re.DOTALL)
    rows = csv.DictReader(io.StringIO("\n".join(found["csv"])))
    assert [(row["hits@1"], row["status"]) for row in rows][:1] == [("0.875", "incomplete")]


def test_a_question_that_raises_costs_only_its_own_line(questions, fragile, capsys):
    options = "--file", questions / "questions.jsonl", "--data", questions, "--system", "fragile"
    assert "on 1 of 9 questions: KeyError" in harness("ask", *options, "--json").error
    replies = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [("error" in reply, reply["answers"]) for reply in replies] == [
        (True, []) if i == 2 else (False, ["Barack Obama"]) for i in range(9)
    ]


def test_repeating_the_last_step_is_scored_beside_every_forecaster(tmp_path, monkeypatch):
    register(monkeypatch, "counting", "Counting")
    rows = [(f"P{i}", "likes", f"T{i}", str(year)) for i in range(5) for year in range(2000, 2010)]
    rows[-1] = "P4", "likes", "T0", "2009"  # the only change, whose two queries are missed
    data = write_events(tmp_path / "events.csv", rows)
    options = "--data", data, "--systems", "counting", "--out", tmp_path / "run"
    harness("run", "--suite", "forecast", *options)
    [row] = rows_of(tmp_path / "run", system="shortcut-last-step", slice="all")
    assert (row["metrics"]["hits@1"], row["intervals"]["mrr"]) == (0.8, [0, 1])


def test_a_command_that_trains_says_nothing_but_its_progress(tmp_path):
    data = write_events(tmp_path / "events.csv", event_rows(8, seed=7))
    command = "forecast", "Person 1", "Call", "--at", "2021", "--system", "ttranse", "--data", data
    done = subprocess.run([sys.executable, "-m", "tkg", *command], capture_output=True, text=True)
    assert done.returncode == 0
    assert "Training" in done.stderr
    assert not re.search("(?i)warning|leak|traceback", done.stderr)
