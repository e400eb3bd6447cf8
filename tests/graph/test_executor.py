import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.strategies import dated_spans, graphs, plans
from tests.support import PRESIDENT, PRESIDENTS, graph_of, labels
from tkg.errors import HarnessError
from tkg.graph.plans.executor import execute
from tkg.graph.plans.plan import Plan, When
from tkg.graph.times import Open, Period, Time


@settings(max_examples=600)
@given(graphs(dated_spans), st.data())
def test_agrees_with_the_naive_oracle(graph, data):
    plan = data.draw(plans(graph))
    result, facts = execute(graph, plan), oracle.facts_of(graph)
    assert set(result.answers) == oracle.answers(facts, plan)
    assert sorted(result.facts) == oracle.matching(facts, plan)
    assert not result.uncertain


@settings(max_examples=600)
@given(graphs(), st.data(), st.randoms(use_true_random=False))
def test_no_unknown_date_can_change_a_certain_result(graph, data, rng):
    plan = data.draw(plans(graph, depth=1))
    result = execute(graph, plan)
    if result.uncertain:
        return
    for _ in range(4):
        facts = [(*fact[:3], *fill_in(*fact[3:], rng)) for fact in oracle.facts_of(graph)]
        assert set(result.answers) == oracle.answers(facts, plan)


def fill_in(start, end, rng):
    if start is Open.UNKNOWN:
        latest = end if isinstance(end, Time) else Time(2007)
        start = rng.choice([latest, Time(rng.randint(1998, latest.year - 1))])
    if end is Open.UNKNOWN:
        end = rng.choice([start, Time(rng.randint(start.year + 1, 2008)), Open.ONGOING])
    return start, end


def holders(graph, when, pick="all"):
    office, relation = graph.entity_ids[PRESIDENT], graph.relations.index("position held")
    return execute(graph, Plan(None, relation, office, "subject", when, pick))


def during(start, end):
    return When("during", Period(Time.from_iso(start), Time.from_iso(end)))


def test_an_interval_includes_both_ends_at_its_own_precision():
    graph = graph_of(PRESIDENTS)
    found = holders(graph, during("2017-12-31", "2017-12-31"))
    assert set(labels(graph, found.answers)) == {"Barack Obama", "Donald Trump"}


def test_the_better_overlap_ranks_first():
    graph = graph_of(PRESIDENTS)
    found = holders(graph, during("2009", "2016"))
    assert labels(graph, found.answers) == ["Barack Obama", "George W. Bush"]


def test_a_fact_is_never_its_own_answer_and_is_returned_as_support():
    graph = graph_of(PRESIDENTS)
    ids = graph.entity_ids
    obama = Plan(ids["Barack Obama"], graph.relations.index("position held"), None, "start")
    found = holders(graph, When("after", obama, "start"), "first")
    assert labels(graph, found.answers) == ["Donald Trump"]
    assert [graph.fact(fact).subject for fact in found.support] == ["Barack Obama"]


def test_unknown_is_not_ongoing():
    ongoing, unknown = (graph_of(f"A|position held|{PRESIDENT}|2000|{end}") for end in ("", "?"))
    found = holders(ongoing, during("2020", "2020"))
    assert (found.answers, found.uncertain) == ([0], False)
    found = holders(unknown, during("2020", "2020"))
    assert (found.answers, found.uncertain) == ([], True)


def test_a_plan_past_the_depth_limit_is_refused():
    plan = 0
    for _ in range(5_000):
        plan = Plan(plan, 0, None, "object")
    with pytest.raises(HarnessError, match="deeper than the limit of 16"):
        execute(graph_of(PRESIDENTS), plan)
