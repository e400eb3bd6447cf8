"""Q1 has a statement about Q2 that starts in 2010 and has no end."""

import csv

import pytest

from tests.support import harness
from tests.wikibase import Wikibase, date, entity, statement
from tkg.benchmarks.wikidata.items import Item
from tkg.benchmarks.wikidata.open_ends import OpenEnds
from tkg.graph.read.facts import read_facts
from tkg.graph.times import Time


def year(number):
    return date(f"+{number}-00-00", 9)


def since(target, start=2010, end=None, **more):
    return statement(target, P580=year(start), **({"P582": year(end)} if end else {}), **more)


def dated(snak, rank="normal"):
    return [{"mainsnak": snak, "rank": rank}]


def item(id_):
    return statement(id_)["mainsnak"]


def end_of(relation, *siblings, own=None, subject=None, object_=None, third=None):
    claims = {relation: [since("Q2", **(own or {})), *siblings]} | (subject or {})
    given = {"Q1": claims, "Q2": object_ or {}, "Q3": third or {}}
    items = {id_: Item.of(entity(id_, {}, **each)) for id_, each in given.items()}
    return OpenEnds(items).end_of("Q1", items["Q1"].facts[0])


PREFERRED, NO_END = {"rank": "preferred"}, {"P582": date("novalue")}
DEAD = {"P570": dated(year(2020))}
NAMES_ITS_HOLDER = {"P1308": [statement("Q3")]}

CURRENT = {
    "nothing against it": end_of("P108"),
    "a second employer": end_of("P108", since("Q3", 2014)),
    "an earlier preferred employer": end_of("P108", since("Q3", 2005, **PREFERRED)),
    "a past preferred employer": end_of("P108", since("Q3", 2014, 2016, **PREFERRED)),
    "a predecessor": end_of("P6", since("Q3", 2005, 2010)),
    "an earlier term": end_of("P6", since("Q2", 2005, 2010)),
    "a joint holder": end_of("P6", since("Q3")),
    "a holder-elect": end_of("P6", since("Q3", 2999)),
    "a deprecated successor": end_of("P6", since("Q3", 2014, rank="deprecated")),
    "a past stand-in": end_of("P6", since("Q3", 2014, 2015), own=PREFERRED),
    "a later sighting": end_of("P6", statement("Q2", P585=year(2015))),
    "a fellow member of parliament": end_of("P39", third={"P39": [since("Q2", 2014)]}),
    "a mirror with a finer date": end_of(
        "P26", object_={"P26": [statement("Q1", P580=date("+2010-06-01"))]}
    ),
    "no death": end_of("P108", subject={"P570": dated(date("novalue"))}),
    "a deprecated death": end_of("P108", subject={"P570": dated(year(2020), "deprecated")}),
    "born in the 20th century": end_of("P108", subject={"P569": dated(date("+1901-00-00", 7))}),
    "a planned closure": end_of("P108", object_={"P576": dated(year(2999))}),
    "no successor": end_of("P39", own={"P1366": date("novalue")}),
    "named after the dead": end_of("P138", object_=DEAD),
    "affirmed studies": end_of("P69", own=NO_END),
}
OVER = {
    "a dead subject": end_of("P108", subject=DEAD),
    "dead though preferred": end_of("P108", own=PREFERRED, subject=DEAD),
    "dead though without an end": end_of("P26", own=NO_END, object_=DEAD),
    "an undated death": end_of("P108", subject={"P570": dated(date("somevalue"))}),
    "too old": end_of("P108", subject={"P569": dated(year(1850))}),
    "a dissolved employer": end_of("P108", object_={"P576": dated(year(2012))}),
    "an end cause": end_of("P39", own={"P1534": item("Q3")}),
    "replaced by": end_of("P39", own={"P1366": item("Q3")}),
    "a successor": end_of("P6", since("Q3", 2014, 2018)),
    "a nameless successor": end_of("P6", since(None, 2014)),
    "a stale rank": end_of("P6", since("Q3", 2014), own=PREFERRED),
    "an undated preferred holder": end_of("P6", statement("Q3", **PREFERRED)),
    "a later preferred employer": end_of("P108", since("Q3", 2014, **PREFERRED)),
    "a later term that ended": end_of("P39", since("Q2", 2014, 2018)),
    "divorced on the other page": end_of("P26", object_={"P26": [since("Q1", 2010, 2012)]}),
    "the spouse remarried": end_of("P26", object_={"P26": [since("Q3", 2014)]}),
    "the office names another": end_of("P39", object_={"P1308": [since("Q3", 2014)]}),
    "another holds the office": end_of(
        "P39", object_=NAMES_ITS_HOLDER, third={"P39": [since("Q2", 2014)]}
    ),
    "another replaces": end_of("P39", third={"P39": [since("Q2", 2014, P1365=item("Q1"))]}),
    "an episode": end_of("P1344"),
}


@pytest.mark.parametrize("case", CURRENT)
def test_it_is_current(case):
    assert CURRENT[case] == "ongoing"


@pytest.mark.parametrize("case", OVER)
def test_it_cannot_be_current(case):
    assert OVER[case] == "unknown"


def test_an_award_happens_once():
    assert end_of("P166") == end_of("P166", own=PREFERRED, subject=DEAD) == "2010"


@pytest.mark.parametrize("rounds", [1, 3])
def test_a_build_reads_the_objects_that_it_does_not_expand(tmp_path, rounds):
    entities = [
        entity("Q1", {}, P108=[since("Q2"), since("Q9")]),
        entity("Q2", {}, P108=[since("Q4", 2001, 2002)]),
        entity("Q3", {}, P576=dated(year(2012))),
        entity("Q4", {}),
        entity("P108", {}),
    ]
    (tmp_path / "seeds").write_text("Q1")
    place = "--seeds", tmp_path / "seeds", "--out", tmp_path / "graph", "--rounds", rounds
    with Wikibase(entities, {"Q9": "Q3"}) as server:
        origin = "--api", server.url, "--contact", "someone@example.org"
        assert harness("build", "graph", *place, *origin).error is None
    table = tmp_path / "graph" / "facts.csv"
    rows = csv.DictReader(table.read_text("utf-8").splitlines())
    ends = {row["object"]: row["end"] for row in rows if row["relation_id"]}
    assert ends == {"Q2": "ongoing", "Q3": "unknown"} | ({"Q4": "2002"} if rounds > 1 else {})
    graph, _ = read_facts(table)
    facts = graph.around(graph.entity_ids["Q1"])
    [in_2015] = facts[graph.earliest_end[facts] >= Time(2015).first]
    assert graph.fact(in_2015).object == "Q2"
