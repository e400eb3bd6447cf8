"""From one command to a paper's table."""

import csv
import io
import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.events import event_rows, register, write_events
from tests.support import harness, rows_of

MINE = '''
import numpy as np
from tkg.core.protocols import Settings

class NoiseSettings(Settings):
    width: float = 1.0

class Noise:
    """Guesses."""
    settings_class = NoiseSettings

    def __init__(self, settings, seed):
        self.seed = seed

    def fit(self, history, valid_from):
        self.entities = len(history.keys)

    def score(self, history, queries, at):
        return np.random.default_rng(self.seed).random((len(queries), self.entities))

def listed(record):
    return record["gold"][0] in record["answers"]

def calls():
    return __file__.replace("mine.py", "a.csv")
'''
NOISE = "mine:Noise"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Two data sets and a user's module, in the current folder."""
    register(monkeypatch, "counting", "Counting")
    for seed, name in enumerate("ab"):
        write_events(tmp_path / f"{name}.csv", event_rows(50, seed=seed))
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)
    from tkg.core import code_keys

    for forgetful in (code_keys._spec, code_keys.code_digest):
        forgetful.cache_clear()


@pytest.fixture
def command(capsys):
    def command(line):
        capsys.readouterr()
        error = harness(*line.split()).error
        command.err, out = (printed := capsys.readouterr()).err, printed.out
        assert error is None
        return out

    return command


def run(systems, out="run", data="a.csv"):
    return f"run --suite forecast --data {data} --systems {systems} --out {out}"


def scores(folder):
    return [(r["benchmark"], r["title"], r["seed"], r["metrics"]) for r in rows_of(folder)]


def test_two_data_sets_give_one_table_that_compiles(command, tmp_path):
    printed = command(run(f"counting,{NOISE}", data="a.csv,b.csv") + " --seeds 0,1")
    assert re.fullmatch(
        r"On b, counting leads with MRR 0\.\d+, 0\.\d+ ahead of mine:Noise\. The lead is signif.*",
        printed.splitlines()[-1],
    )
    assert len(printed.splitlines()) < 30 and "Job 10 of 10" in command.err
    rows = command("report run --format markdown --metrics mrr,hits@1 --scale 100").splitlines()
    assert rows[0] == "| System | a MRR | a Hits@1 | b MRR | b Hits@1 |"
    [mrr] = [
        row["metrics"]["mrr"]
        for row in rows_of(tmp_path / "run", benchmark="b", system="counting", slice="all")
    ]
    assert rows[2].split(" | ")[3] == rf"**{100 * mrr:.1f}\***"
    assert re.fullmatch(r"\| mine:Noise( \| [\d.]+ ± [\d.]+){4} \|", rows[3])
    assert "time-aware filter" in rows[-1] and "over 2 seeds" in rows[-1]
    wide = list(csv.reader(io.StringIO(command("report run --format csv --table scores"))))
    assert (len(wide), len(wide[0])) == (4, 9)
    assert "| fact=seen |" in command("report run --format markdown --table slices")
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    for table in ("scores", "pairs"):
        text = command(f"report run --format latex --standalone --table {table}")
        (tmp_path / "table.tex").write_text(text)
        done = subprocess.run(["pdflatex", "-halt-on-error", "table.tex"], capture_output=True)
        assert done.returncode == 0 and b"Overfull" not in done.stdout


def test_a_system_or_a_seed_extends_a_run_and_the_whole_is_repeated(command, tmp_path, monkeypatch):
    command(run("counting"))
    command(run(NOISE))
    command(run(NOISE) + " --seeds 0,1")
    assert re.findall("Running (.*)", command.err) == ["mine:Noise, seed 1"]
    assert [(r["system"], r["seed"]) for r in rows_of(tmp_path / "run", slice="all")] == [
        *(("counting", 0), (NOISE, 0), (NOISE, 1), (NOISE, None), ("shortcut-last-step", 0))
    ]
    assert "systems.mine:Noise.width" in harness(*run(NOISE).split(), "--set", "width=2").error
    assert re.search(r"run .* a +counting, mine:Noise +0,1 +finished", command("ls runs"))

    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    monkeypatch.setenv("HARNESS_CACHE", "cache")
    command("run --suite ../run/run.json --out again")
    assert scores(tmp_path / "elsewhere" / "again") == scores(tmp_path / "run")
    write_events(tmp_path / "a.csv", event_rows(51))
    assert "fingerprint would differ" in harness("run", "--suite", "../run/run.json").error


def test_a_changed_system_owes_its_earlier_seeds_and_a_faulty_metric_fails_alone(command, tmp_path):
    command(run(NOISE) + " --seeds 0,1")
    (tmp_path / "mine.py").write_text(f"{MINE}\n# edited")
    error = harness(*run(NOISE).split(), "--seeds", 2).error
    assert "has not run with seed 0, 1" in error and "--seeds 0,1,2" in error
    assert rows_of(tmp_path / "run", system=NOISE)[0]["status"] == "incomplete"
    command(run(NOISE) + " --seeds 0,1,2 --set metrics=mine:calls")
    assert "The metric calls is left out" in command.err
    assert rows_of(tmp_path / "run", system=NOISE, seed=None)[0]["status"] == "complete"


def test_runs_that_differ_only_in_seed_are_pooled_and_others_are_rivals(command):
    for out, options in (("x", "--seeds 0"), ("y", "--seeds 1"), ("z", "--set width=2")):
        command(f"{run(NOISE, out)} {options}")
    command(run(NOISE, "both") + " --seeds 0,1")
    assert command("report x y --format latex") == command("report both --format latex")
    names = [row.split(" | ")[0] for row in command("report x y z --format markdown").split("\n")]
    assert names[2:5] == ["| mine:Noise, x + y", "| mine:Noise, z", "| shortcut-last-step"]


def test_a_dry_run_does_nothing_and_tells_what_is_done(command, tmp_path, server, empty_cache):
    line = run("recurrency,llm-forecast") + f" --llm {server.url} --set llm_subset=7 --dry-run"
    assert "3 of 3 jobs to run, with 7 LLM calls" in command(line)
    assert not (server.requests or (tmp_path / "run").exists() or (empty_cache / "models").exists())
    command(run("recurrency") + " --set llm_subset=7")
    assert re.search(r"recurrency +a +0 +done", command(line))
    assert re.search(r"recurrency +a +0 +cached", command(line.replace("out run", "out new")))
    assert re.search(
        r"To download: yago \(\d+ MB\)", command(run("imr", data="yago") + " --dry-run")
    )


def test_the_cache_is_shown_and_pruned_but_for_replies_and_foreign_files(command, empty_cache):
    command(run("recurrency"))
    for name in ("replies.sqlite", "models/my notes.txt"):
        (empty_cache / name).write_text("kept")
    assert re.search(r"models .* 1 +0\.0", command("cache"))
    assert "Removed 0 entries" in command("cache prune")
    command("cache prune --older-than 0")
    assert re.findall(r"^\w+", command("cache"), re.MULTILINE)[1:] == ["replies", "all"]
    assert (empty_cache / "models" / "my notes.txt").exists()
    command(run("recurrency", "again"))


def test_a_suites_paths_plugins_and_metrics_are_found_beside_it(command, tmp_path, monkeypatch):
    (tmp_path / "base.yaml").write_text("extends: forecast\ndata: [mine:calls, b.csv]")
    suite = f"extends: base.yaml\nsystems: ['{NOISE}']\nsettings: {{metrics: ['mine:listed']}}"
    (tmp_path / "own.yaml").write_text(suite)
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    command("run --suite ../own.yaml --out ../run")
    rows = rows_of(tmp_path / "run", system=NOISE, slice="all")
    assert [row["benchmark"] for row in rows] == ["calls", "b"]
    assert all(0 < row["metrics"]["listed"] <= row["metrics"]["hits@10"] for row in rows)
    assert "| calls listed | b listed |" in command(
        "report ../run --format markdown --metrics mine:listed"
    )
    (tmp_path / "mine.py").unlink()
    command("report ../run")
    assert "The metric listed is left out" in command.err
    assert json.loads((tmp_path / "run" / "results.json").read_text())["rows"]
