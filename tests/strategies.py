"""Random graphs and plans, small enough for their parts to collide often."""

from hypothesis import strategies as st

from tests.oracle import first_day, last_day
from tkg.graph.graph import Fact, Graph
from tkg.graph.plans.plan import Plan, When
from tkg.graph.times import Open, Period, Precision, Time

years = st.integers(2000, 2005)
times = st.one_of(
    years.map(Time),
    st.builds(Time, years, st.sampled_from([1, 2, 12]), st.just(0)),
    st.builds(Time, years, st.sampled_from([1, 12]), st.sampled_from([1, 31])),
)


def _ordered(a, b):
    return Period(a, b) if first_day(a) <= last_day(b) else Period(b, a)


periods = st.builds(_ordered, times, times)
dated_spans = st.one_of(
    periods, times.map(lambda t: (t, t)), times.map(lambda t: (t, Open.ONGOING))
)
any_spans = st.one_of(
    dated_spans,
    dated_spans,
    st.tuples(st.just(Open.UNKNOWN), times | st.sampled_from(Open)),
    st.tuples(times, st.just(Open.UNKNOWN)),
)


def graphs(spans=any_spans):
    names = st.sampled_from("abc")
    fact = st.builds(
        lambda s, r, o, t: Fact(s, r, o, *t), names, st.sampled_from("rq"), names, spans
    )
    return st.lists(fact, min_size=6, max_size=20).map(Graph.from_facts)


@st.composite
def plans(draw, graph, depth=2, targets=("subject", "object", "start", "end")):
    slot = st.none() | st.integers(0, len(graph.keys) - 1)
    anchor = periods
    if depth:
        slot = st.one_of(slot, slot, plans(graph, depth - 1, ("subject", "object")))
        anchor = periods | plans(graph, depth - 1)
    relations, edges = ["during", "before", "after"], ["whole", "start", "end"]
    units = st.sampled_from([None, None, Precision.MONTH, Precision.YEAR])
    when = st.builds(When, st.sampled_from(relations), anchor, st.sampled_from(edges), units)
    return Plan(
        draw(slot),
        draw(st.integers(0, len(graph.relations) - 1)),
        draw(slot),
        draw(st.sampled_from(targets)),
        draw(st.one_of(st.none(), when, when)),
        draw(st.sampled_from(["all", "all", "first", "last"])),
    )
