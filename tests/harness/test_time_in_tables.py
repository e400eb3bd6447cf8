"""Planned ends and times of day in a user's table."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import harness, records_of, rows_of
from tkg import api
from tkg.benchmarks.sources import find_source
from tkg.graph import moments

BEGIN = datetime(2018, 1, 1, tzinfo=UTC)
TIMES = [BEGIN + timedelta(hours=2 * step) for step in range(60)]
JOBS = [f"P{p},works for,C{(p + y * y) % 5},{y},{y}" for y in range(2000, 2020) for p in range(7)]


def write(path, header, rows):
    path.write_text("\n".join([f"subject,relation,object,{header}", *rows]))
    return path


def calls(path, spell, header="timestamp"):
    return write(path, header, [f"A,calls,B{i % 5},{spell(t)}" for i, t in enumerate(TIMES)][::-1])


def run(data, system="recurrency"):
    out = data.with_suffix("")
    command = "run", "--suite", "forecast", "--systems", system, "--data", data, "--out", out
    assert harness(*command).error is None
    return out


def test_a_planned_end_changes_no_query_and_is_reported(tmp_path, capsys):
    plain = run(write(tmp_path / "plain.csv", "start,end", JOBS))
    planned = write(tmp_path / "planned.csv", "start,end", [*JOBS, "X,leases,Y,2010,2099"])
    one, other = (
        [(r["question"], r["gold"]) for r in records_of(out, "recurrency")]
        for out in (plain, run(planned))
    )
    assert one == other
    capsys.readouterr()
    harness("data", "check", planned)
    assert re.search(r"planned +X, leases, Y \(2010 to 2099\) +1\n", capsys.readouterr().out)


def test_a_sentinel_end_is_a_blank_one(tmp_path):
    blank, sentinel = (
        run(write(tmp_path / f"{name}.csv", "start,end", [*JOBS, f"X,leases,Y,2010,{end}"]))
        for name, end in (("blank", ""), ("sentinel", "9999-12-31"))
    )
    assert rows_of(blank)[0]["metrics"] == rows_of(sentinel)[0]["metrics"]


@pytest.mark.parametrize(
    ("spell", "header"),
    [
        (lambda t: f"{t:%Y-%m-%d %H:%M:%S}", "timestamp"),
        (lambda t: f"{t + timedelta(hours=5.5):%Y-%m-%dT%H:%M:%S}.000+05:30", "timestamp"),
        (lambda t: f"{t:%d %b %Y %I:%M %p}", "date"),
        (lambda t: f"{t:%Y%m%d%H%M%S}", "date"),
        (lambda t: int(t.timestamp()), "timestamp"),
        (lambda t: int(t.timestamp() * 1000), "timestamp"),
        (lambda t: f"{t:%Y-%m-%d,%H:%M}", "date,time"),
        (lambda t: f"{t:%Y,%m,%d},{t.hour}", "year,month,day,hour"),
        (lambda t: f"{t.isoformat()},{(t + timedelta(hours=3)).isoformat()}", "start,end"),
    ],
)
def test_events_keep_their_order_within_a_day(tmp_path, spell, header):
    graph = find_source(str(calls(tmp_path / "calls.csv", spell, header))).timeline().graph
    assert [(fact.object, str(fact.start)) for fact in map(graph.fact, range(len(graph)))] == [
        (f"B{i % 5}", f"{time:%Y-%m-%dT%H:%M:%S}") for i, time in enumerate(TIMES)
    ]


def test_a_forecast_at_a_time_of_day_sees_only_what_came_before(tmp_path, capsys):
    data = calls(tmp_path / "calls.csv", datetime.isoformat)
    assert {r["time"] for r in records_of(run(data), "recurrency")} == {
        f"{time:%Y-%m-%dT%H:%M:%S}" for time in TIMES[-6:]
    }
    capsys.readouterr()
    options = "--data", data, "--system", "recurrency", "--json"
    harness("forecast", "A", "calls", "--at", "2018-01-05 14:00", *options)
    reply = json.loads(capsys.readouterr().out)
    assert reply["known_until"] == "2018-01-05T12:00:00"
    api.fit("recurrency", data).save(tmp_path / "model")
    loaded = api.load(tmp_path / "model")
    assert loaded.forecast("A", "calls", "2018-01-05 14:00") == reply
    with pytest.raises(api.HarnessError, match="before 2018-01-05T12:00:00"):
        loaded.forecast("A", "calls", "2018-01-05 10:00")
    harness("data", "export", data, "--suite", "forecast", "--out", tmp_path / "out")
    sizes = find_source(str(tmp_path / "out")).timeline().splits
    assert list(map(len, sizes.values())) == [48, 6, 6]


def test_too_many_moments_are_cut_to_a_coarser_unit_that_leaks_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(moments, "_MAX_TIMESTAMPS", 30)
    timeline = find_source(str(calls(tmp_path / "calls.csv", datetime.isoformat))).timeline()
    assert "to the six hours" in timeline.notes[0]
    graph = timeline.graph
    # The event of 16:00 shares the timestamp of 12:00, so none of that one is history at 15:00.
    assert len(graph.before(moments.time_in(graph, "2018-01-01 15:00"))) == 6
