import pytest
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
    assert (
        amount(f"{n}.5 years") == amount(f"{n} years and a half") == amount(f"{12 * n + 6} months")
    )
    assert amount(f"{n} metres", "year") == amount(str(n))
    assert amount(f"-{n}") is None


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("One hundred and twenty-five", "125"),
        ("a dozen", "12"),
        ("12 000", "12000"),
        ("2.5 million", "2500000"),
        ("two thousand three hundred and one", "2301"),
        ("3 prizes", "3"),
        ("half a year", "6 months"),
        ("two and a half years", "30 months"),
        ("a decade", "10 years"),
        ("36 hours", "36 hours"),
        ("48 hours", "2 days"),
    ],
)
def test_amounts_in_words(text, value):
    assert str(amount(text)) == value
