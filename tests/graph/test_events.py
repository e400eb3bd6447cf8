import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.events import event_rows, events_of
from tests.support import graph_of
from tkg.benchmarks.forecast.timeline import Timeline
from tkg.errors import HarnessError
from tkg.graph.events import as_events


def test_a_lasting_fact_is_repeated_at_the_observed_times_that_it_is_known_to_cover():
    table = "A|r|B|2001|2003\nA|r|C|2002|\nA|r|D|2001|?\nA|r|E|?|2004-05\nA|r|F|?|?"
    events, _, notes = as_events(graph_of(f"{table}\nA|r|G|2006|2050\nA|r|H|?|2050"))
    facts = [events.fact(i) for i in range(len(events))]
    years = {o: [f.start.year for f in facts if f.object == o] for o in "BCDEFGH"}
    assert years == {
        "B": [2001, 2002],
        "C": [2002, 2004, 2006],
        "D": [2001],
        "E": [2004],
        "F": [],
        "G": [2006],
        "H": [],
    }
    assert "2 facts were set aside" in notes[-1]


@given(st.integers(2021, 9000))
def test_how_late_a_planned_end_is_changes_no_event(year):
    rows = "\n".join("|".join([*row, row[-1]]) for row in event_rows(6))
    planned, open_ = (
        as_events(graph_of(f"{rows}\nX|leases|Y|2020-01-02|{end}"))[0]
        for end in (f"{year}-12-31", "")
    )
    assert planned.columns.tolist() == open_.columns.tolist()
    assert (str(planned.start_of(len(planned) - 1)), planned.precision) == ("2020-01-07", 3)


def test_a_start_after_today_changes_no_event():
    rows = "\n".join(f"P{day}|in|T|2020-01-0{day}|2090" for day in range(1, 7))
    plain, planned = (as_events(graph_of(t)) for t in (rows, f"{rows}\nP1|in|T|2099-01-01|"))
    assert planned.graph.columns.tolist() == plain.graph.columns.tolist()
    assert planned.observed.tolist() == plain.observed.tolist()
    assert len(as_events(graph_of(rows.replace("2020", "2080"))).graph) == len(plain.graph)


def test_one_vague_date_does_not_coarsen_a_table_of_days():
    rows = event_rows(5)
    events, _, notes = as_events(events_of([*rows, ("Person 1", "Call", "Person 2", "2020")]))
    assert events.columns.tolist() == events_of(rows).columns.tolist()
    assert notes == ["1 facts were set aside, since their day is not known."]


@given(st.lists(st.integers(1, 30), min_size=4, max_size=25))
def test_a_split_never_cuts_a_timestamp(sizes):
    rows = [("A", "r", f"B{i}", str(2000 + year)) for year, n in enumerate(sizes) for i in range(n)]
    timeline = Timeline.split_by_time(events_of(rows))
    train, valid, test = (timeline.graph.start[part] for part in timeline.splits.values())
    assert train.min() < train.max() < valid.min() <= valid.max() < test.min()
    assert len(train) + len(valid) + len(test) == len(rows)


def test_the_split_is_80_10_10():
    rows = [("A", "r", "B", str(year)) for year in range(1900, 2000)]
    assert list(map(len, Timeline.split_by_time(events_of(rows)).splits.values())) == [80, 10, 10]


def test_too_few_times_are_refused():
    with pytest.raises(HarnessError, match="4 or more different times"):
        Timeline.split_by_time(events_of(event_rows(2)))
