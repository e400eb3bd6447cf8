import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.events import event_rows, events_of
from tests.support import graph_of
from tkg.benchmarks.forecast.timeline import Timeline
from tkg.errors import HarnessError
from tkg.graph.events import as_events


def test_a_lasting_fact_is_repeated_while_it_is_known_to_hold():
    events, notes = as_events(
        graph_of("A|r|B|2001|2003\nA|r|C|2002|\nA|r|D|2001|?\nA|r|E|?|2004-05\nA|r|F|?|?")
    )
    facts = [events.fact(i) for i in range(len(events))]
    years = {o: [f.start.year for f in facts if f.object == o] for o in "BCDEF"}
    assert years == {
        "B": [2001, 2002, 2003],
        "C": [2002, 2003, 2004],
        "D": [2001],
        "E": [2004],
        "F": [],
    }
    assert "1 facts were set aside" in notes[-1]


def test_one_vague_date_does_not_coarsen_a_table_of_days():
    rows = event_rows(5)
    events, notes = as_events(events_of([*rows, ("Person 1", "Call", "Person 2", "2020")]))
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
