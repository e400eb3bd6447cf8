from hypothesis import given
from hypothesis import strategies as st

from tkg.graph.answer_types import Expected
from tkg.graph.graph import Fact, Graph
from tkg.graph.resolver import called, closest_entity, named_in, reading
from tkg.graph.times import Time
from tkg.graph.values import Value, amount

YEAR = Time(2000)
GRAPH = Graph.from_facts(
    [
        Fact(s, "in", o, YEAR, YEAR)
        for s, o in [("Q1", "France"), ("Louvre", "Q1"), ("Q2", "Texas")]
    ],
    {"Q1": "Paris", "Q2": "Paris"},
)


def test_of_namesakes_the_one_joined_to_the_question_wins_and_else_the_best_known():
    french, texan = called(GRAPH, "paris")
    assert reading(GRAPH, "Paris", Expected(), named_in(GRAPH, "What is in Texas?")) == texan
    assert reading(GRAPH, "Paris", Expected()) == closest_entity(GRAPH, "Pariss ") == french
    assert called(GRAPH, "Q2") == (texan,)


def test_grading_forgives_no_typo():
    assert reading(GRAPH, "Pariss", Expected()) is None


@given(st.integers(0, 10**6))
def test_every_spelling_of_an_amount_is_one_value(n):
    assert amount(str(n)) == amount(f"{n:,}") == amount(f"{n}.0") == Value("count", str(n))
    assert amount(f"{n} years") == amount(f"{12 * n} months") == amount(str(n), "year")
    assert amount(f"{n} weeks") == amount(f"{7 * n} days") != amount(f"{n + 1} weeks")
    assert amount(str(value := amount(f"{n} years and 3 months"))) == value
    assert amount(f"{n}.5 years") is amount(f"-{n}") is None
