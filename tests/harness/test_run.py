import json
import subprocess
import sys
import threading
import time

import pytest

from tests.support import PRESIDENT, PRESIDENTS, harness, records_of, rows_of, write_data
from tkg.core import registry
from tkg.core.examples import Prediction
from tkg.errors import HarnessError
from tkg.harness.report.results import results_of
from tkg.harness.run.store import RunFolder

QUESTIONS = [
    {"question": f"Who was {PRESIDENT} in {year}?", "answers": ["Barack Obama"]}
    for year in range(2010, 2018)
]


@pytest.fixture
def run_qa(tmp_path, server, empty_cache):
    data = write_data(tmp_path / "data", QUESTIONS)

    def run(*arguments, out="run"):
        options = "--data", data, "--systems", "llm-zero", "--llm", server.url
        return harness("run", "--suite", "qa", *options, "--out", tmp_path / out, *arguments)

    return run


def test_failed_examples_stay_in_the_denominator_and_are_tried_again(run_qa, server, tmp_path):
    def flaky(prompt):
        if "2010" in prompt or "2011" in prompt:
            return 400, {"error": {"message": "Barack Obama"}}
        return "Barack Obama" if "2012" in prompt or "2013" in prompt else "Al Gore"

    server.answer = flaky
    assert "llm-zero is incomplete: 2 of its examples failed" in run_qa().error
    [row] = rows_of(tmp_path / "run", slice="all")
    assert (row["n"], row["errors"], row["metrics"]["hits@1"]) == (8, 2, 0.25)

    server.answer, sent = lambda prompt: "Barack Obama", len(server.requests)
    assert run_qa().error is None
    [row] = rows_of(tmp_path / "run", slice="all")
    assert (row["errors"], row["metrics"]["hits@1"], len(server.requests) - sent) == (0, 0.5, 2)


def test_a_system_that_fails_throughout_fails_the_run(run_qa, server):
    server.answer = lambda prompt: (400, {"error": {"message": "out of order"}})
    assert "llm-zero failed" in run_qa().error


def test_a_killed_run_resumes_without_repeating_a_call(run_qa, server, tmp_path):
    reached, released = threading.Event(), threading.Event()

    def stalling(prompt):
        if len(server.requests) == 7:
            reached.set()
            released.wait(30)
        return "Barack Obama" if "2012" in prompt else "Al Gore"

    server.answer = stalling
    command = [sys.executable, "-m", "tkg", "run", "--suite", "qa", "--systems", "llm-zero"]
    command += ["--data", tmp_path / "data", "--llm", server.url, "--out", tmp_path / "run"]
    with subprocess.Popen([*command, "--set", "concurrency=1"]) as process:
        assert reached.wait(90)
        time.sleep(1)  # for the sixth reply to be stored
        process.kill()
    released.set()
    assert run_qa("--set", "concurrency=8").error is None
    assert len(server.requests) == 9  # only the unanswered seventh was sent twice
    [row] = rows_of(tmp_path / "run", slice="all")
    assert (row["n"], row["errors"], row["metrics"]["hits@1"]) == (8, 0, 1 / 8)


def test_another_config_or_data_version_is_refused_and_not_compared(run_qa, server, tmp_path):
    run_qa()
    before = (tmp_path / "run" / "results.json").read_bytes()
    assert "different config (limit)" in run_qa("--limit", 2).error
    write_data(tmp_path / "data", QUESTIONS, PRESIDENTS.replace("1993", "1994"))
    assert "benchmark.fingerprint" in run_qa().error
    assert (tmp_path / "run" / "results.json").read_bytes() == before

    run_qa(out="other")
    old, new = (results_of(RunFolder.open(tmp_path / n).read()) for n in ("run", "other"))
    with pytest.raises(HarnessError, match="different versions"):
        old.compare(*old.systems, *new.systems)


def test_another_model_behind_the_same_url_is_asked_afresh(run_qa, server, tmp_path):
    run_qa()
    server.models, server.answer = ["better"], lambda prompt: "Barack Obama"
    run_qa(out="other")
    [row] = rows_of(tmp_path / "other", slice="all")
    assert (row["variant"], row["metrics"]["hits@1"]) == ("better", 1)


def test_a_folder_with_other_files_is_not_overwritten(run_qa, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "results.json").write_text("mine")
    assert "is no run" in run_qa().error
    assert (tmp_path / "run" / "results.json").read_text() == "mine"


def test_a_run_is_scored_again_from_its_predictions(run_qa, server, tmp_path):
    server.answer = lambda prompt: "Barack Obama"
    run_qa("--seeds", "0,1")
    results = tmp_path / "run" / "results.json"
    before = results.read_bytes()
    results.unlink()
    assert harness("report", tmp_path / "run").error is None
    assert results.read_bytes() == before


def test_seeds_that_change_no_answer_give_one_row(run_qa, tmp_path, capsys):
    assert run_qa("--seeds", "0,1,2").error is None
    assert [row["seed"] for row in rows_of(tmp_path / "run", slice="all")] == [0]
    assert "±" not in capsys.readouterr().out


def test_a_gold_answer_outside_the_graph_is_reported_and_counted(run_qa, tmp_path, capsys):
    write_data(tmp_path / "data", [*QUESTIONS, {"question": "Who?", "answers": ["Nobody"]}])
    run_qa()
    assert "1 of 9 questions have a gold answer that is neither" in capsys.readouterr().out
    assert [(r["n"], r["metrics"]["mrr"]) for r in rows_of(tmp_path / "run", slice="all")] == [
        (9, 0)
    ]


class Spy:
    seen = ()

    def __init__(self, settings, graph, seed):
        pass

    def fit(self, train, valid):
        Spy.trained_on = {example.id for example in (*train, *valid)}

    def predict(self, questions):
        Spy.seen = questions
        return [Prediction() for _ in questions]

    def save(self, folder):
        pass

    load = save


def test_a_system_sees_only_the_text_of_test_questions(tmp_path, monkeypatch):
    spec = registry.SystemSpec(summary="", implementation=f"{__name__}:Spy")
    monkeypatch.setitem(registry.systems(), "spy", spec)
    harness(
        "run",
        "--suite",
        "mul2q",
        "--data",
        "sample",
        "--systems",
        "spy",
        "--out",
        tmp_path,
        "--set",
        "benchmark.size=2000",
    )
    records = records_of(tmp_path, "spy")
    assert [vars(q) for q in Spy.seen] == [{"text": r["question"], "links": None} for r in records]
    assert Spy.trained_on.isdisjoint(record["id"] for record in records)


def test_the_main_job_falls_back_to_the_sample_and_says_so_first(tmp_path, capsys):
    result = harness(
        *("run", "--suite", "mul2q", "--out", tmp_path, "--limit", 60, "--set", "llm_subset=6"),
        # The questions of `sample_benchmark`, whose recogniser and embeddings other tests share.
        *("--set", "benchmark.size=2000", "--set", "max_questions=200"),
        *("--set", "planner.schedule.batch_size=2", "--set", "schedule.epochs=1"),
    )
    printed = capsys.readouterr()
    assert result.error is None
    assert printed.err.startswith("wikidata12k is not available")
    assert "not Llama-2's" in printed.out
    assert "home advantage" in printed.out
    rows = rows_of(tmp_path)
    assert {row["benchmark"] for row in rows} == {"mul2q-sample-custom"}
    keys = [tuple(row.values())[:6] for row in rows]
    assert len(set(keys)) == len(keys)
    systems = [
        "tempoqr",
        "patkgqa",
        "planner",
        "llm-zero",
        "llm-rag",
        "shortcut-frequent",
        "shortcut-no-time",
    ]
    on_subset = [(row["system"], row["n"]) for row in rows_of(tmp_path, slice="llm-subset")]
    assert on_subset == [(system, 6) for system in systems]
    slices = {row["slice"] for row in rows_of(tmp_path, system="patkgqa")}
    assert slices >= {"join=time", "hops=2", "answer=time", "wording=unseen", "time=decisive"}
    assert len(json.loads((tmp_path / "results.json").read_text())["comparisons"]) == 21


def test_trained_systems_practise_on_the_graph_when_there_is_no_training_split(tmp_path):
    data = write_data(tmp_path / "data", QUESTIONS[:6])
    result = harness(
        *("run", "--suite", "qa", "--data", data, "--out", tmp_path / "run"),
        *("--systems", "patkgqa-plus", "--set", "train_fraction=0.2"),
        *("--set", "schedule.epochs=5", "--set", "recogniser.schedule.batch_size=2"),
        *("--set", "embeddings.rank=16", "--set", "schedule.batch_size=16"),
    )
    assert result.error is None
    assert rows_of(tmp_path / "run", slice="all")[0]["metrics"]["hits@1"] > 0.5
