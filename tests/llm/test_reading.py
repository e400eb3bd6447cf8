import pytest

from tests.support import graph_of, labels
from tkg.llm.reading.answers import read_answers

GRAPH = graph_of("""
Citizen (North Korea)|r|North Korea|2000|2000
Vuk Jeremić|r|Real Madrid|2000|2000
York|r|Help|2000|2000
1966 World Cup|r|Arsenal F.C.|2000|2000
""")
WHO, WHEN = "Who met Real Madrid in 1999?", "When did York last win before 1999?"


@pytest.mark.parametrize(
    ("question", "reply", "expected"),
    [
        (WHO, "North Korea.", ["North Korea"]),
        (WHO, "It was Citizen (North Korea)", ["Citizen (North Korea)"]),
        (WHO, "Police (North Korea)", []),
        (WHO, "New York, York Minster or the Duke of York", []),
        (WHO, "Vuk", []),
        (WHO, "I cannot help with that.", []),
        (WHO, "In 1999, Real Madrid met vuk jeremic.", ["Vuk Jeremić"]),
        (WHO, "1. **York**\n2. Arsenal F.C.\n3. York", ["York", "Arsenal F.C."]),
        (WHO, "The answer is Arsenal F.C. They met twice.", ["Arsenal F.C."]),
        (WHO, "Real Madrid", ["Real Madrid"]),
        (WHEN, "Before 1999, York won the 1966 World Cup on 30 July 1966.", ["1966-07-30"]),
        (WHEN, "1999", ["1999"]),
        (WHEN, "", []),
    ],
)
def test_replies_resolve_to_whole_names_and_dates(question, reply, expected):
    assert labels(GRAPH, read_answers(GRAPH, question, reply)) == expected
