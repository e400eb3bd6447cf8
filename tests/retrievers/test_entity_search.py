import pytest

from tests.support import graph_of
from tkg.retrievers.entity_search import EntitySearch
from tkg.retrievers.lexicon import learn_aliases
from tkg.retrievers.other_names import other_names_in
from tkg.retrievers.settings import MINI_LM

NAMES = [
    *("Vuk Jeremić", "Angela Merkel", "Denmark", "Sweden", "United States", "United Kingdom"),
    *(
        "Police (Denmark)",
        "Police (Sweden)",
        "Head of Government (Ghana)",
        "Ghana",
        "Citizen (Ghana)",
    ),
    *("World War II", "World War I", "Nonaligned Movement", "William Berryman Scott", "Tony Scott"),
    *("Premier of Quebec", "Prime Minister of Canada", "Nazi Germany", "Third Crusade"),
    *("2004 Summer Olympics", "29th Chess Olympiad"),
]


@pytest.fixture(scope="module")
def search():
    return EntitySearch(
        graph_of("\n".join(f"{name}|r|Denmark|2000|2000" for name in NAMES)), MINI_LM
    )


def best(search, phrase):
    search.prepare([phrase])
    return search.graph.labels[search.matches(phrase)[0].entity]


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("jeremic", "Vuk Jeremić"),
        ("Angela Merkle", "Angela Merkel"),
        ("Danish police", "Police (Denmark)"),
        ("citizens of Ghana", "Citizen (Ghana)"),
        ("US", "United States"),
        ("WW2", "World War II"),
        ("Non-Aligned Movement", "Nonaligned Movement"),
        ("W. B. Scott", "William Berryman Scott"),
        ("Bill Scott", "William Berryman Scott"),
        ("Quebec prime minister", "Premier of Quebec"),
        ("prime minister of Canada", "Prime Minister of Canada"),
        ("the Third Reich", "Nazi Germany"),
        ("Games of the XXVIII Olympiad", "2004 Summer Olympics"),
    ],
)
def test_names_as_people_write_them(search, phrase, name):
    assert best(search, phrase) == name


def test_aliases_carry_over_to_other_names(search):
    pairs = [
        (f"boss of {land}", f"Head of Government ({land})") for land in ("Peru", "Mali", "Fiji")
    ]
    assert best(search, "boss of Ghana") == "Ghana"
    search.lexicon.teach(learn_aliases(pairs))
    search.forget()
    assert best(search, "boss of Ghana") == "Head of Government (Ghana)"


@pytest.mark.parametrize(
    "phrase", ["Prime Minister of Sweden", "Member of the 44th Parliament", "World War 2"]
)
def test_a_missing_name_is_no_match_for_its_sibling(phrase):
    names = ["Prime Minister of Norway", "King of Norway", "King of Sweden", "Queen of Sweden"]
    names += ["Member of the 45th Parliament", "World War I", "king"]
    graph = graph_of("\n".join(f"{name}|r|Oslo|2000|2000" for name in names))
    search = EntitySearch(graph, MINI_LM)
    search.prepare([phrase])
    assert search.matches(phrase)[0].score < 0.6


def test_another_name_is_spotted_only_if_the_graph_has_what_it_stands_for(search):
    text = "Who won in Athens 2004, after Athens 1896?"
    assert [text[b:s] for b, s, _ in other_names_in(text, search.graph.names)] == ["Athens 2004"]
