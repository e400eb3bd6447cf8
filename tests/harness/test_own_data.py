"""`harness data check`, `harness data export`, and predictions that were made elsewhere."""

import json
import re

import datasets
import pytest

from tests.events import event_rows, write_events
from tests.support import PRESIDENTS, harness, records_of, rows_of, write_data

QUESTIONS = [
    {"question": "Who led in 2010?", "answers": ["Barack Obama"]},
    {"question": "Who led in 2001?", "answers": "Bill Clinton; George W. Bush"},
    {"question": "When did Al Gore win {tail2}?", "answers": [2007]},
    {"question": "Who is on the moon?", "answers": ["Nobody"]},
    {"question": "who led in 2010", "answers": ["Barack Obama"], "split": "train"},
]


@pytest.fixture
def data(tmp_path):
    return write_data(tmp_path / "data", QUESTIONS, PRESIDENTS + PRESIDENTS.split("\n")[1])


def write_lines(path, rows):
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def score(suite, data, file, out="run"):
    out = file.parent / out
    return harness(
        "run", "--suite", suite, "--data", data, "--predictions", file, "--out", out
    ), out


def test_check_counts_what_would_distort_a_score(data, capsys):
    assert harness("data", "check", data).error is None
    lines = (re.split(r"  +", line.strip()) for line in capsys.readouterr().out.splitlines())
    counts = {cells[0]: cells[-1] for cells in lines}
    assert {
        "Facts": "7",
        "Repeated rows": "1",
        "Ongoing facts": "1",
        "Questions: valid": "0",
        "Questions with an unfilled {slot}": "1",
        "Test questions also in training or validation": "1",
        "Questions with a gold answer outside the graph": "1",
    }.items() <= counts.items()


def test_an_ambiguous_date_names_the_option_that_settles_it(tmp_path):
    path = write_events(tmp_path / "events.csv", [("a", "r", "b", "03/04/2020")])
    assert re.search("events.csv, line 2.*date_order=dmy", harness("data", "check", path).error)
    assert harness("data", "check", "--data", path, "--set", "date_order=dmy").error is None


def test_both_loaders_of_datasets_open_an_export(data, tmp_path):
    out = tmp_path / "out"
    assert harness("data", "export", data, "--out", out).error is None
    stored = datasets.load_from_disk(out)
    assert stored["test"][1]["answers"] == ["Bill Clinton", "George W. Bush"]
    assert (len(stored["facts"]), stored["facts"][0]["end"]) == (7, "ongoing")
    options = {"path": str(out), "cache_dir": str(tmp_path / "hub")}
    assert datasets.load_dataset(**options)["test"].to_list() == stored["test"].to_list()
    assert len(datasets.load_dataset(name="facts", **options)["train"]) == 7
    assert "not empty" in harness("data", "export", data, "--out", out).error


def test_given_answers_are_scored_and_missing_ones_count(data, tmp_path):
    rows = [
        {"question": "Who led in 2010?", "prediction": ["Santa", "barack obama"]},
        {"id": "line 2", "prediction": "George W. Bush", "answers": ["the gold, perhaps"]},
        {"id": "line 3", "prediction": ["10 December 2007"]},
    ]
    done, out = score("qa", data, write_lines(tmp_path / "mine.jsonl", rows))
    [row] = rows_of(out, system="mine", slice="all")
    assert (done.error, row["n"], row["errors"]) == (None, 4, 1)
    assert (row["metrics"]["hits@1"], row["metrics"]["mrr"]) == (2 / 4, 2.5 / 4)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"id": "line 9"}, "'line 9' is not in this benchmark"),
        ({"id": "line 2", "question": "Who led in 2010?"}, "is another question"),
        ({"id": "line 1", "fingerprint": "0"}, "another version"),
        ({"id": "line 1", "scores": ["NaN"]}, "one score"),
        ({}, "needs an id or a question"),
    ],
)
def test_predictions_for_something_else_are_refused(data, tmp_path, row, message):
    done, out = score("qa", data, write_lines(tmp_path / "mine.jsonl", [row | {"answers": ["a"]}]))
    assert message in done.error
    assert not out.exists()


def test_given_forecasts_are_filtered_and_cannot_answer_one_query_twice(tmp_path):
    twice = [("Person 1", "Call", other, "2020-01-13") for other in ("Person 2", "Person 8")]
    data = write_events(tmp_path / "events.csv", [*event_rows(12), *twice])
    harness("data", "export", data, "--suite", "forecast", "--out", tmp_path / "out")
    queries, gold = datasets.load_from_disk(tmp_path / "out")["test"].to_list(), {}
    for query in queries:
        gold.setdefault(query["question"], []).extend(query["answers"])
    rows = [{"question": question, "answers": answers} for question, answers in gold.items()]
    _, out = score("forecast", data, write_lines(tmp_path / "oracle.jsonl", rows))
    assert rows_of(out, slice="all")[0]["metrics"]["mrr"] == 1
    assert [r["id"] for r in records_of(out, "oracle")] == [query["id"] for query in queries]
    assert len(gold) < len(queries)
    done, _ = score("forecast", data, write_lines(tmp_path / "leak.jsonl", queries), "other")
    assert "other answers to the same question" in done.error
