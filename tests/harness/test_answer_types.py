"""Gold answers, replies and given predictions are read by one rule, which the question settles."""

import json

import pytest

from tests.support import PRESIDENTS, harness, records_of, rows_of, write_data
from tkg.harness.tasks.qa.scoring import score

FACTS = PRESIDENTS + "George Orwell|wrote|1984|1949|1949\nYes|recorded|90125|1984|1984\n"
CASES = [  # the question, its gold answer and that one's type, a right reply and a wrong one
    ("How many prizes were won?", 2, "count", "2", "3"),
    ("How many people won in 2009?", "1", "count", "In 2009, one: Barack Obama.", "In 2001: 4."),
    ("How many copies were sold?", "1984", "count", "1,984 copies", "1985"),
    ("How often did Al Gore marry?", 0, "count", "Never.", "Twice."),
    ("How long did Barack Obama serve?", "8 years", "duration", "Two terms, 96 months.", "8 days"),
    ("How many years did Bill Clinton serve?", 8, "duration", "eight years", "From 1993 to 2001"),
    ("How long did Donald Trump serve?", 4, "duration", "4 years (2017 to 2021)", "4 months"),
    ("Did Al Gore win a prize?", True, "boolean", "Yes, in 2007.", "No."),
    ("In 2010, was Al Gore president?", "No", "boolean", "No, Barack Obama was.", "No idea"),
    ("When did Yes record 90125?", 1984, "time", "It was in 1984.", "1983"),
    ("In which year was it recorded?", "1984", "time", "1984", "1949"),
    ("In which year did Rome fall?", 476, "time", "476", "47"),
    ("Which book did George Orwell write?", "1984", "entity", "He wrote 1984.", "90125"),
    ("Who recorded 90125?", "Yes", "entity", "Yes", "No"),
    ("Quand a-t-on enregistré 90125 ?", "1984", "entity", "le 1984-05-01", "1949"),
]


@pytest.mark.parametrize(("column", "wanted"), [(3, 1), (4, 0)])
def test_replies_are_graded_by_type(column, wanted, tmp_path, server, empty_cache):
    rows = [{"question": case[0], "answers": [case[1]]} for case in CASES]
    data = write_data(tmp_path / "data", rows, FACTS)
    server.answer = lambda prompt: next(case[column] for case in CASES if case[0] in prompt)
    options = "--data", data, "--systems", "llm-zero", "--llm", server.url, "--out", tmp_path
    assert harness("run", "--suite", "qa", *options).error is None
    records = records_of(tmp_path, "llm-zero")
    assert [(r["question"], r["slices"]["answer"], score(r)["hits@1"]) for r in records] == [
        (case[0], case[2], wanted) for case in CASES
    ]
    assert {score(record)["set_f1"] for record in records} == {wanted}


def test_the_gold_texts_score_1_as_given_predictions(tmp_path):
    rows = [{"question": case[0], "answers": [case[1]]} for case in CASES]
    data = write_data(tmp_path / "data", [*rows, rows[0] | {"split": "train"}], FACTS)
    (tmp_path / "mine.jsonl").write_text("\n".join(map(json.dumps, rows)))
    options = "--data", data, "--predictions", tmp_path / "mine.jsonl", "--out", tmp_path
    assert harness("run", "--suite", "qa", *options).error is None
    assert rows_of(tmp_path, system="mine", slice="all")[0]["metrics"]["hits@1"] == 1
    assert records_of(tmp_path, "shortcut-frequent")[0]["answers"] == ["2"]
