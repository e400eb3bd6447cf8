import csv
import io
import shutil
from pathlib import Path

import datasets
import pytest

from tests.events import event_rows, register, write_events
from tests.support import harness, rows_of
from tkg.harness.report.export import as_csv, latex, markdown
from tkg.harness.values.table import Table


@pytest.fixture
def runs(tmp_path, monkeypatch, capsys):
    register(monkeypatch, "counting", "Counting")
    for name, system, seed in (("a", "counting", 0), ("b", "recurrency", 0), ("c", "counting", 1)):
        data = write_events(tmp_path / "events.csv", event_rows(12, seed=seed))
        harness(
            "run",
            "--suite",
            "forecast",
            "--data",
            data,
            "--systems",
            system,
            "--out",
            tmp_path / name,
        )
    capsys.readouterr()
    return [tmp_path / name for name in "abc"]


def test_runs_are_paired_only_on_the_same_data(runs, capsys):
    assert harness("report", *runs, "--format", "markdown", "--metrics", "mrr").error is None
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "| System | events (1) MRR | events (2) MRR |"
    assert [line.count("–") for line in lines[2:5]] == [0, 1, 0]  # recurrency ran on one of them
    harness("report", *runs, "--format", "markdown", "--table", "pairs")
    same, other = capsys.readouterr().out.split("## ")[1:]
    assert "recurrency" in same and "counting" in same and "recurrency" not in other


def test_csv_has_every_row_at_full_precision(runs, capsys):
    harness("report", runs[0], "--format", "csv")
    exported = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert [float(row["mrr"]) for row in exported] == [
        r["metrics"]["mrr"] for r in rows_of(runs[0])
    ]


def test_names_stay_text_in_every_format():
    table = Table("50%", ["System", "MRR"], [[r"\input{x} | <b>_", "0.5 ± 0.1"]])
    assert r"| \\input{x} \| \<b\>\_ | 0.5 ± 0.1 |" in markdown(table)
    assert (
        r"\textbackslash{}input\{x\} \textbar{} \textless{}b\textgreater{}\_ & 0.5 $\pm$ 0.1"
        in latex(table)
    )
    assert r"\caption{50\%}" in latex(table)
    assert as_csv([{"name": "=1+1", "gap": -0.5}]) == "name,gap\n'=1+1,-0.5\n"


def test_a_run_of_version_0_1_opens_with_the_same_scores(tmp_path):
    stored = Path(__file__).with_name("run-0.1.0")
    shutil.copytree(stored, tmp_path / "run")
    assert harness("report", tmp_path / "run").error is None
    for old, new in zip(rows_of(stored), rows_of(tmp_path / "run"), strict=True):
        assert {k: v for k, v in old.items() if k != "intervals"}.items() <= new.items()


def test_patkgqa_in_a_run_of_format_1_is_patkgqa_plus(tmp_path, capsys):
    stored = Path(__file__).with_name("run-0.1.0")
    (tmp_path / "predictions").mkdir()
    for file in [stored / "run.json", *stored.glob("predictions/*")]:
        name = str(file.relative_to(stored)).replace("llm-zero", "patkgqa")
        (tmp_path / name).write_text(file.read_text().replace("llm-zero", "patkgqa"))
    before = (tmp_path / "run.json").read_bytes()
    assert harness("report", tmp_path).error is None
    assert {row["system"] for row in rows_of(tmp_path)} == {"patkgqa-plus", "shortcut-frequent"}
    scores = [[row["metrics"] for row in rows_of(run)] for run in (stored, tmp_path)]
    assert scores[0] == scores[1]
    assert (tmp_path / "run.json").read_bytes() == before
    assert "unfinished" not in "".join(capsys.readouterr())


def test_build_questions_writes_what_datasets_loads(tmp_path):
    command = "build", "questions", "--data", "sample", "--set", "benchmark.size=300"
    assert harness(*command, "--out", tmp_path / "new" / "b").error is None
    questions = datasets.load_from_disk(tmp_path / "new" / "b" / "questions")
    assert list(questions) == ["train", "valid", "test"] and questions["test"][0]["answers"]
    card = (tmp_path / "new" / "b" / "README.md").read_text()
    assert f"| Questions: test | {len(questions['test'])} |" in card and "unverified" in card
    assert "is not empty" in harness(*command, "--out", tmp_path / "new" / "b").error
