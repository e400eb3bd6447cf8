from tests.support import PRESIDENT, PRESIDENTS, graph_of
from tkg.core.examples import Example, Links
from tkg.retrievers.mentions import annotate, locate
from tkg.retrievers.subgraph import extract

GRAPH = graph_of(PRESIDENTS)
IDS = GRAPH.entity_ids
AWARD, POSITION, SPOUSE = range(3)


def subgraph_of(text, names, most=99, **relations):
    links = Links(tuple(IDS[name] for name in names), **relations)
    return extract(GRAPH, locate(GRAPH, text, links), most)


def test_the_central_fact_joins_the_entities_and_the_rest_is_in_time_order():
    text = f"Who was {PRESIDENT} before Barack Obama?"
    subgraph = subgraph_of(text, [PRESIDENT, "Barack Obama"], asked=(POSITION,))
    assert GRAPH.fact(subgraph.central)[:3] == ("Barack Obama", "position held", PRESIDENT)
    years = [GRAPH.start_of(fact).year for fact in subgraph.timeline()]
    assert years == [1992, 1993, 2001, 2009, 2009, 2017]


def test_the_facts_nearest_the_central_one_are_kept():
    text = f"Who was {PRESIDENT} before Donald Trump?"
    subgraph = subgraph_of(text, [PRESIDENT, "Donald Trump"], most=2, asked=(POSITION,))
    assert [GRAPH.fact(f).subject for f in subgraph.timeline()] == ["Barack Obama", "Donald Trump"]
    assert subgraph.size == 4


def test_a_description_is_expanded():
    text = f"Who was the 2009 winner of the Nobel Peace Prize married to while {PRESIDENT}?"
    relations = {"asked": (SPOUSE,), "stated": (POSITION,), "bridging": (AWARD,)}
    subgraph = subgraph_of(text, ["Nobel Peace Prize", PRESIDENT], **relations)
    assert subgraph.bridges == (IDS["Barack Obama"],)
    assert GRAPH.fact(subgraph.central)[:2] == ("Barack Obama", "position held")
    assert "Michelle Obama" in [GRAPH.fact(fact).object for fact in subgraph.timeline()]


def test_no_entity_gives_no_facts():
    subgraph = subgraph_of("Who?", [])
    assert (subgraph.timeline(), subgraph.central) == ([], None)


def test_training_links_are_inferred_from_a_question_and_its_answer():
    text = "Who was barack obama's wife when he won the Nobel Peace Prize?"
    links = annotate(GRAPH, Example("1", text, (IDS["Michelle Obama"],))).links
    assert links == Links((IDS["Barack Obama"], IDS["Nobel Peace Prize"]), (SPOUSE,), (AWARD,))
