import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.events import create, event_rows, events_of
from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.ranker import counts
from tkg.baselines.forecast.ranker.names import NameOverlap
from tkg.graph.times import Time


@given(st.sets(st.integers(0, 11), min_size=1), st.integers(1, 12))
def test_a_tally_counts_only_what_came_before(years, now):
    rows = [("A", "r", "B", str(2000 + year)) for year in years]
    past = History(events_of(rows + [("C", "r", "D", str(2000 + year)) for year in range(12)]))
    row = counts.HistoryCounter(past).before(now).triples[0]
    ages = sorted(now - year for year in years if year < now)
    assert row[counts.TOTAL] == len(ages)
    assert row[counts.WEEKLY] == pytest.approx(sum(2 ** (-age / 5) for age in ages))
    assert row[counts.LAST] == pytest.approx(1 / ages[0] if ages else 0)
    assert row[counts.RUN] == sum(age == ages[0] + i for i, age in enumerate(ages))


def test_long_lived_facts_take_memory_in_proportion():
    def peak(years):
        rows = [("A", "r", f"B{i}", str(1000 + year)) for i in range(20) for year in range(years)]
        graph, system = events_of(rows), create("ranker")
        system.rules = fitted.rules
        tracemalloc.start()
        system._snapshot(graph, Time(1000 + years))
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    fitted = create("ranker")
    fitted.fit(events_of(event_rows(8)), Time(2020, 1, 8))
    assert peak(800) < 12 * peak(80)


def test_every_answer_that_still_holds_is_a_candidate_however_many():
    lasting = [
        ("Club", "Call", f"Member {i}", f"2020-01-{day:02d}") for i in range(40) for day in (8, 9)
    ]
    graph, system = events_of(event_rows(8) + lasting), create("ranker", candidates=5)
    system.fit(graph, Time(2020, 1, 8))
    [scores] = system.score(graph, np.array([[0, 0]]), Time(2020, 1, 10))
    assert np.isfinite(scores[1:41]).all()
    [[path, *_]] = system.paths(graph, np.array([0, 0]), Time(2020, 1, 10), [1])
    assert graph.fact(path.facts[0])[:3] == ("Club", "Call", "Member 0")


def test_an_indirect_answer_is_explained_by_a_chain():
    chain = [("A", "Call", "B", "2020-01-08"), ("C", "Call", "B", "2020-01-09")]
    graph, system = events_of(event_rows(8) + chain), create("ranker")
    system.fit(graph, Time(2020, 1, 8))
    [[path]] = system.paths(graph, np.array([0, 0]), Time(2020, 1, 10), [2])
    assert [graph.fact(fact).subject for fact in path.facts] == ["A", "C"]


def test_names_are_a_labelled_option():
    overlap = NameOverlap(["Police (India)", "India", "Police (Peru)", "Police (Chad)"])
    india, police, nothing = overlap(np.array([0, 0, 1]), np.array([1, 2, 2]))
    assert india > police > nothing == 0
    assert create("ranker", names=True).settings.labels() == ["names"]
