import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.oracle import facts_of, first_day, last_day
from tests.strategies import graphs, times
from tests.support import PRESIDENTS, graph_of
from tkg.graph.graph import distinct, in_time_order
from tkg.graph.times import Open, Time


@given(graphs())
def test_the_indexes_list_exactly_an_entitys_facts_in_time_order(graph):
    facts = facts_of(graph)
    assert (np.diff(graph.start) >= 0).all()
    for entity in range(len(graph.keys)):
        expected = [i for i, fact in enumerate(facts) if entity in (fact[0], fact[2])]
        assert graph.around(entity).tolist() == expected
        for relation in range(len(graph.relations)):
            expected = [i for i, fact in enumerate(facts) if fact[1:3] == (relation, entity)]
            assert graph.lookup("object", entity, relation).tolist() == expected


@given(graphs(), times)
def test_a_cut_shows_no_date_at_or_after_it(graph, time):
    for fact in facts_of(graph.before(time)):
        dates = [bound for bound in fact[3:] if isinstance(bound, Time)]
        assert dates
        assert all(last_day(date) < first_day(time) for date in dates)


def test_a_cut_does_not_depend_on_later_ends():
    one = graph_of("a|r|b|2000|2012\n c|r|b|2000|2015\n a|r|c|1990|1995")
    other = graph_of("a|r|b|2000|?\n c|r|b|2000|2011\n a|r|c|1990|1995\n a|r|c|2010|2010")
    cut = one.before(Time(2010))
    assert cut.fingerprint == other.before(Time(2010)).fingerprint
    assert [cut.end_of(i) for i in range(3)] == [Time(1995), Open.ONGOING, Open.ONGOING]


def test_the_fingerprint_ignores_row_order_but_not_dates():
    rows = PRESIDENTS.strip().splitlines()
    fingerprint = graph_of(PRESIDENTS).fingerprint
    assert graph_of("\n".join(rows[::-1] + rows)).fingerprint == fingerprint
    assert graph_of(PRESIDENTS.replace("1993", "1993-01")).fingerprint != fingerprint


def test_names_are_found_without_accents_and_longest_first():
    graph = graph_of(
        "Vuk Jeremić|r|Real Madrid|2000|2000\n C++|r|Real Madrid C|2000|2000\n C|r|C|1|1"
    )
    found = graph.names.longest_matches("did vuk jeremic use C++ at REAL MADRID C?")
    assert [graph.labels[m.entities[0]] for m in found] == ["Vuk Jeremić", "C++", "Real Madrid C"]


@given(st.lists(st.integers(-5, 5)))
def test_distinct_is_the_sorted_set(values):
    assert distinct(np.array(values, int)).tolist() == sorted(set(values))


@given(st.lists(st.tuples(*[st.sampled_from([-(2**31), -1, 0, 1, 7, 2**31 - 1])] * 5)))
def test_facts_sort_as_tuples_do_however_wide_their_values(rows):
    ordered, ids = in_time_order(np.array(rows, np.int32).reshape(-1, 5).T)
    assert list(map(tuple, ordered.T.tolist())) == sorted(set(rows))
    assert list(map(tuple, ordered.T[ids].tolist())) == rows
