import pytest

from tests.support import PRESIDENT, PRESIDENTS, graph_of
from tkg.graph.periods import ambiguous_date, find_periods
from tkg.graph.plans.plan import Plan, When
from tkg.graph.plans.text import describe, known_until
from tkg.graph.times import Time


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("in Sep, the year of 2009", ["2009-09 2009-09"]),
        ("on 03.04.2020", ["2020-04-03 2020-04-03"]),
        ("on Jul 21st, 2011", ["2011-07-21 2011-07-21"]),
        ("From 2024-01-01 to 2024-12-31", ["2024-01-01 2024-12-31"]),
        ("between May 1990 and 1995", ["1990-05 1995"]),
        ("in 1811–1827", ["1811 1827"]),
        ("from1990to 1995", ["1990 1995"]),
        ("from 1990, up until the year 1995", ["1990 1995"]),
        ("Toronto1990", []),
        ("in 2015-16", ["2015 2016"]),
        ("in the 1990s", ["1990 1999"]),
        ("in the 15th century", ["1401 1500"]),
        ("right now", ["9999 9999"]),
        ("the 2009 winner, in 2012", ["2009 2009", "2012 2012"]),
        ("Apollo 11", []),
    ],
)
def test_periods(text, expected):
    assert [f"{m.period.start} {m.period.end}" for m in find_periods(text)] == expected


def test_a_year_inside_a_name_is_no_period():
    assert find_periods("Parma 1913 in 2000", [(0, 10)])[0].period.start == Time(2000)


def test_only_a_date_that_reads_both_ways_is_ambiguous():
    assert ambiguous_date("on 03/04/2020") == "03/04/2020"
    assert ambiguous_date("on 13/04/2020 or 04/04/2020") is None


def test_a_plan_in_words():
    graph = graph_of(PRESIDENTS)
    office, obama = graph.entity_ids[PRESIDENT], graph.entity_ids["Barack Obama"]
    plan = Plan(None, 1, office, "subject", When("before", Plan(obama, 1, office, "start")), "last")
    assert describe(graph, plan) == (
        f"the subject of the last fact [? · position held · {PRESIDENT}] "
        f"before the fact [Barack Obama · position held · {PRESIDENT}]"
    )
    assert known_until(graph) == Time(2021)


def test_a_slash_elsewhere_does_not_change_how_a_date_is_read():
    [mention] = find_periods("Whom did Lawyer/Attorney sue on 03.04.2020?")
    assert str(mention.period.start) == "2020-04-03"
