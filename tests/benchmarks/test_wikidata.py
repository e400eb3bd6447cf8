import gzip
import json
from datetime import date as gregorian

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import harness
from tests.wikibase import JULIAN, Wikibase, date, entity, statement
from tkg.benchmarks.wikidata import api
from tkg.benchmarks.wikidata.items import Item
from tkg.graph.read.facts import read_facts
from tkg.graph.times import Time

YEAR = date("+1903-00-00", 9)
PRIZES = [f"Q{n}" for n in range(100, 160)]
ENTITIES = [
    entity(
        "Q1",
        {"en": "Marie Curie", "zh": "居里夫人"},
        P26=[statement("Q9", P580=YEAR)],
        P166=[statement(prize, P585=YEAR) for prize in [*PRIZES, "Q404"]],
    ),
    entity("Q2", {"mul": "Pierre Curie"}, P108=[statement("Q3", P580=YEAR, P582=YEAR)]),
    entity("Q3", {"en": "Sorbonne"}, P166=[statement("Q4", P585=YEAR)]),
    entity("Q4", {}),
    *(entity(prize, {"en": "Prize" if prize < "Q102" else f"Prize {prize}"}) for prize in PRIZES),
    *(
        entity(*named)
        for named in {
            "P26": {"en": "spouse", "zh": "配偶"},
            "P108": {"en": "employer"},
            "P166": {"en": "award"},
        }.items()
    ),
]


def dates(**given):
    return [fact[2:] for fact in Item.of(entity("Q1", {}, P1=[statement("Q2", **given)])).facts]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (date("+00000001994-01-02"), "1994-01-02"),
        (date("+1994-01-01", 9), "1994"),
        (date("+1994-03-01", 10), "1994-03"),
        (date("+1994-00-00"), "1994"),
        (date("+1994-02-30"), "1994-02"),
        (date("-0044-00-00", 9), "-0043"),
        (date("-0001-00-00", 9), "0000"),
        (date("+1582-10-05", 11, JULIAN), "1582-10-15"),
        (date("+1700-02-29", 11, JULIAN), "1700-03-11"),
        (date("-0044-03-15", 11, JULIAN), "-0043-03-13"),
        (date("+1990-00-00", 8), None),
        (date("-13798000000-00-00", 9), None),
        (date("somevalue"), None),
    ],
)
def test_dates(value, expected):
    assert dates(P585=value) == ([[expected] * 2] if expected else [])


@given(st.dates(gregorian(1900, 3, 1), gregorian(2099, 12, 31)))
def test_julian_dates_of_our_time_are_13_days_behind(day):
    [[found, _]] = dates(P585=date(f"+{day}", 11, JULIAN))
    assert Time.from_iso(found).first - Time.from_iso(str(day)).first == 13


def test_ends_ranks_and_unknown_values():
    assert dates(P580=YEAR) == dates(P580=YEAR, P582=date("somevalue")) == [["1903", "unknown"]]
    assert (
        dates(P580=YEAR, rank="preferred")
        == dates(P580=YEAR, P582=date("novalue"))
        == [["1903", "ongoing"]]
    )
    assert dates(P582=YEAR) == [["unknown", "1903"]]
    assert len(dates(P585=[YEAR, date("+1911-00-00", 9)])) == 2
    assert dates(P585=YEAR, rank="deprecated") == dates() == dates(P580=[YEAR, YEAR]) == []
    assert dates(P580=YEAR, P582=date("+1900-00-00", 9)) == []
    assert Item.of(entity("Q1", {}, P1=[statement(None, P585=YEAR)])).facts == []


@pytest.fixture
def wikibase(monkeypatch):
    with Wikibase(ENTITIES, {"Q9": "Q2"}) as server:
        server.waits = []
        monkeypatch.setattr(api.time, "sleep", server.waits.append)
        yield server


def build(tmp_path, *options, server=None):
    (tmp_path / "seeds.txt").write_bytes(
        "\ufeff# People\r\nMarie_Curie\r\n\r\nNo such page\r\n".encode()
    )
    origin = ("--api", server.url, "--contact", "someone@example.org") if server else ()
    place = "--seeds", tmp_path / "seeds.txt", "--out", tmp_path / "graph"
    return harness("build", "graph", *place, *origin, *options).error


def facts_of(path):
    graph, _ = read_facts(path)
    return {str(graph.fact(i)) for i in range(len(graph))}


def test_the_graph_grows_breadth_first_with_labels_and_events(wikibase, tmp_path):
    assert build(tmp_path, "--languages", "en,zh", "--rounds", 9, server=wikibase) is None
    facts = facts_of(tmp_path / "graph" / "facts.csv")
    assert {
        "Marie Curie, spouse, Pierre Curie (1903 to unknown)",  # through a redirect
        "Pierre Curie, employer, Sorbonne (1903)",
        "Sorbonne, award, Q4 (1903)",
        "Marie Curie, award, Prize (Q100) (1903)",
        "Marie Curie, award, Prize (Q101) (1903)",
    } < facts
    assert not any("Q404" in fact for fact in facts) and any("World War II" in f for f in facts)
    assert "居里夫人, 配偶, Pierre Curie (1903 to unknown)" in facts_of(
        tmp_path / "graph" / "facts-zh.csv"
    )
    growth = (tmp_path / "graph" / "growth.csv").read_text().split()
    assert growth[1:] == ["1,63,2,62", "2,65,3,63", "3,66,3,64", "4,66,3,64"]
    assert all(request["maxlag"] == "5" for request in wikibase.requests)


def test_it_waits_when_told_to_and_resumes_after_a_failure(wikibase, tmp_path):
    lagged = 200, {"error": {"code": "maxlag", "info": "6 seconds lagged"}}, {"Retry-After": "5"}
    wikibase.faults = {2: lagged, 3: (429, b"", {"Retry-After": "30"}), 6: (404, b"")}
    assert "status 404" in build(tmp_path, server=wikibase)
    assert wikibase.waits == [5, 30]
    assert build(tmp_path, server=wikibase) is None
    assert wikibase.requests[6] == wikibase.requests[5]
    asked = len(wikibase.requests)
    assert build(tmp_path, server=wikibase) is None and len(wikibase.requests) == asked
    assert "other languages" in build(tmp_path, "--languages", "fr", server=wikibase)


def test_a_dump_gives_the_same_facts_but_for_redirects(wikibase, tmp_path):
    lines = ",\n".join(json.dumps(each, separators=(",", ":")) for each in ENTITIES)
    (tmp_path / "dump.json.gz").write_bytes(gzip.compress(f"[\n{lines}\n]\n".encode()))
    assert build(tmp_path, "--dump", tmp_path / "dump.json.gz", "--rounds", 1) is None
    dumped = facts_of(tmp_path / "graph" / "facts.csv")
    (tmp_path / "api").mkdir()
    build(tmp_path / "api", "--rounds", 1, server=wikibase)
    assert facts_of(tmp_path / "api" / "graph" / "facts.csv") - dumped == {
        "Marie Curie, spouse, Pierre Curie (1903 to unknown)"
    }


def test_what_is_refused(tmp_path):
    assert "--contact" in build(tmp_path)
    assert "HARNESS_OFFLINE" in build(tmp_path, "--contact", "someone@example.org")
    assert "codes such as" in build(tmp_path, "--languages", "../x")
    assert "is not empty" in harness("build", "graph", "--dump", "x", "--out", tmp_path).error
