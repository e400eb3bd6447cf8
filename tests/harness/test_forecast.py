import json

import pytest

from tests.events import event_rows, register, write_events
from tests.forecasters import Counting
from tests.support import harness, records_of, rows_of
from tkg.graph.times import Time

ROWS = event_rows(20)
SMALL_IMR = "--set", "dimension=8", "--set", "schedule.epochs=1"


@pytest.fixture
def data(tmp_path, monkeypatch):
    register(monkeypatch, "counting", "Counting")
    return write_events(tmp_path / "events.csv", ROWS)


def run(data, *options, suite="forecast"):
    out = data.parent / "run"
    return harness("run", "--suite", suite, "--data", data, "--out", out, *options).error, out


def forecast(capsys, data, *arguments):
    error = harness("forecast", *arguments, "--data", data, "--json").error
    return error or json.loads(capsys.readouterr().out)


def test_a_table_is_split_and_scored_in_both_directions(data, capsys):
    error, out = run(data, "--systems", "recurrency,counting")
    assert not error
    facts = len({row for row in ROWS if row[3] >= "2020-01-19"})
    sizes = {row["slice"]: row["n"] for row in rows_of(out, system="recurrency")}
    assert sizes["all"] == 2 * facts == sizes["fact=seen"] + sizes["fact=unseen"]
    assert sizes["direction=object"] == sizes["direction=subject"] == facts
    [row] = rows_of(out, system="recurrency", slice="all")
    assert list(row["metrics"]) == ["hits@1", "hits@3", "hits@10", "mrr"]
    assert any(record.get("evidence") for record in records_of(out, "recurrency"))
    assert "test from 2020-01-19" in capsys.readouterr().out
    before = (out / "results.json").read_text()
    assert not harness("report", out).error
    assert (out / "results.json").read_text() == before


def test_validation_is_scored_by_a_model_that_has_not_met_it(data, empty_cache):
    _, out = run(data, "--systems", "counting", "--split", "valid")
    assert str(Counting.fitted_until) < min(r["time"] for r in records_of(out, "counting"))


def test_another_protocol_is_labelled(data):
    _, out = run(
        data, "--systems", "counting", "--set", "filter=raw", "--set", "steps=multi", "--limit", 9
    )
    rows = rows_of(out, slice="all")
    assert [(row["variant"], row["n"]) for row in rows] == [("raw filter, multi-step", 9)] * 2


def test_nan_fails_the_system_and_not_the_others(data, monkeypatch):
    register(monkeypatch, "nan", "NotANumber")
    error, out = run(data, "--systems", "nan,counting")
    assert "nan failed: A score is NaN" in error
    assert {row["system"] for row in rows_of(out)} == {"counting", "shortcut-last-step"}


def test_a_study_has_a_row_per_variant_and_plots(data, capsys):
    error, out = run(data, "--seeds", "0,1", *SMALL_IMR, suite="imr-hops")
    assert not error
    means = rows_of(out, slice="all", seed=None)
    assert [row["variant"] for row in means] == ["1 hop", "2 hops", "3 hops"]
    one, other = (r["metrics"]["mrr"] for r in rows_of(out, slice="all", variant="1 hop")[:2])
    assert means[0]["sd"]["mrr"] == pytest.approx(abs(one - other) / 2**0.5)
    assert "±" in capsys.readouterr().out
    assert "3 hops" in (out / "plots" / "study.svg").read_text()
    assert {path.name for path in out.glob("plots/*")} == {"study.svg", "path-confidence.svg"}
    page = (out / "report.html").read_text()
    assert '<section id="study">' in page and '<section id="confidence">' in page


def test_forecast_forgives_names_and_shows_imrs_indicators(data, capsys):
    asked = "persn 3", "call", "--at", "21 January 2020", "--system", "imr", *SMALL_IMR
    reply = forecast(capsys, data, *asked)
    assert reply["question"] == "Person 3 · Call · ? (2020-01-21)"
    assert reply["scores"] == sorted(reply["scores"], reverse=True)
    assert set(reply["paths"][0]["figures"]) == {"qmd", "ac", "pc", "combined"}
    assert max(f["start"] for path in reply["paths"] for f in path["facts"]) < "2020-01-21"
    assert not harness("forecast", *asked, "--data", data).error
    assert f"Why {reply['paths'][0]['answer']}" in capsys.readouterr().out


def test_an_early_date_gets_a_model_of_its_own(data, capsys, empty_cache):
    for at, until in (("2020-03-01", Time(2020, 1, 18)), ("2020-01-10", Time(2020, 1, 9))):
        reply = forecast(capsys, data, "Person 3", "Call", "--at", at, "--system", "counting")
        assert Counting.fitted_until == until
    assert reply["known_until"] == "2020-01-09"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("Person 3", "visit", "--at", "2021"), "'visit' fits more than one relation"),
        (("Zebra", "Call", "--at", "2021"), "There is no entity 'Zebra'"),
        (("Person 3", "Call", "--at", "soon"), "Write the date as YYYY-MM-DD"),
        (("Person 3", "Call", "--at", "2019"), "No fact is known before 2019-01-01"),
        (("Person 3", "Call", "--at", "2020-01-02"), "different times"),
        (("Person 3", "Call", "--at", "2021", "--system", "planner"), "does not forecast"),
    ],
)
def test_a_bad_forecast_gets_a_clear_message(data, capsys, arguments, message):
    assert message in forecast(capsys, data, *arguments)


@pytest.mark.parametrize(
    ("forecaster", "fault"),
    [
        ("Counting", None),
        ("Unseeded", None),
        ("ReadsTheBatch", "other queries in the batch change"),
        ("Remembers", "at or after the query's time are altered"),
        ("ReadsTheFile", "has another source"),
        ("Noisy", "when nothing has changed"),
    ],
)
def test_the_audit_names_each_kind_of_leak(data, monkeypatch, forecaster, fault):
    register(monkeypatch, "theirs", forecaster)
    monkeypatch.setenv("EVENTS_FILE", str(data))
    error = harness("audit", "--systems", "theirs", "--data", data).error
    assert error is None if fault is None else fault in error and "\n" not in error
