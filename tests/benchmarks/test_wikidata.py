import json
import sqlite3
import time
from compression import bz2, gzip, lzma, zstd
from contextlib import closing
from datetime import date as gregorian

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import harness
from tests.wikibase import JULIAN, Wikibase, date, entity, statement
from tkg.benchmarks.wikidata import client
from tkg.benchmarks.wikidata.items import UNSTATED, Item
from tkg.core.web import retry_after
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
    item = Item.of(entity("Q1", {}, P1=[statement("Q2", **given)]))
    return [[fact.start, fact.end] for fact in item.facts]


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
        (date("+1700-02-30", 11, JULIAN), "1700-02"),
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
    assert dates(P580=YEAR) == [["1903", UNSTATED]]
    assert dates(P580=YEAR, P582=date("somevalue")) == [["1903", "unknown"]]
    assert dates(P580=YEAR, P582=date("novalue")) == [["1903", "ongoing"]]
    assert dates(P580=date("somevalue"), P585=YEAR) == [["1903", "1903"]]
    assert dates(P582=YEAR) == [["unknown", "1903"]]
    assert len(dates(P585=[YEAR, date("+1911-00-00", 9)])) == 2
    assert dates(P585=YEAR, rank="deprecated") == dates() == dates(P580=[YEAR, YEAR]) == []
    assert dates(P580=YEAR, P582=date("+1900-00-00", 9)) == []
    assert Item.of(entity("Q1", {}, P1=[statement(None, P585=YEAR)])).facts == []


@pytest.mark.parametrize(
    ("starts", "ends", "expected"),
    [
        ([2000, 1990], [1995, 2005], [["1990", "1995"], ["2000", "2005"]]),
        ([1990, 2000], [1995], [["1990", "1995"], ["2000", UNSTATED]]),
        ([1990, 1991], [1995, 1996], []),  # sources that disagree
        ([1990, 1991], [1995], []),
        ([1990], [1995, 1996], []),
    ],
)
def test_several_spells_are_paired_only_if_they_alternate(starts, ends, expected):
    starts, ends = ([date(f"+{year}-00-00", 9) for year in years] for years in (starts, ends))
    assert dates(P580=starts, P582=ends) == expected


@pytest.fixture
def wikibase(monkeypatch):
    with Wikibase(ENTITIES, {"Q9": "Q2"}) as server:
        server.waits = []
        monkeypatch.setattr(client.time, "sleep", server.waits.append)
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
        "Marie Curie, spouse, Pierre Curie (1903 to ongoing)",  # through a redirect
        "Pierre Curie, employer, Sorbonne (1903)",
        "Sorbonne, award, Q4 (1903)",
        "Marie Curie, award, Prize (Q100) (1903)",
        "Marie Curie, award, Prize (Q101) (1903)",
    } < facts
    assert not any("Q404" in fact for fact in facts) and any("World War II" in f for f in facts)
    assert "居里夫人, 配偶, Pierre Curie (1903 to ongoing)" in facts_of(
        tmp_path / "graph" / "facts-zh.csv"
    )
    growth = (tmp_path / "graph" / "growth.csv").read_text().split()
    assert growth[1:] == ["1,63,2,62", "2,65,3,63", "3,66,3,64", "4,66,3,64"]
    assert all(request["maxlag"] == "5" for request in wikibase.requests)


def test_a_label_that_looks_like_a_formula_stays_text_and_reads_back(wikibase, tmp_path):
    wikibase.entities["Q3"] = entity("Q3", {"en": "=1+1"})
    assert build(tmp_path, server=wikibase) is None
    table = tmp_path / "graph" / "facts.csv"
    assert ",=1+1" not in table.read_text(encoding="utf-8")
    assert "Pierre Curie, employer, =1+1 (1903)" in facts_of(table)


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


def lag(headers):
    return 200, {"error": {"code": "maxlag", "info": "90 seconds lagged"}}, headers


@pytest.mark.parametrize(
    "reply",
    [lag({"Retry-After": "5"}), lag({}), (429, b"", {}), (503, b"", {"Retry-After": "5"})],
)
def test_it_outwaits_a_long_lag_and_says_so(wikibase, tmp_path, capsys, reply):
    count = 120 if reply[2] else 15
    wikibase.faults = dict.fromkeys(range(2, 2 + count), reply)
    assert build(tmp_path, server=wikibase) is None
    assert sum(wikibase.waits) >= 600 and min(wikibase.waits) >= 5
    assert 10 <= capsys.readouterr().err.count("Waiting") <= 20


@pytest.mark.parametrize(
    ("reply", "waited", "message"),
    [
        (lag({"Retry-After": "60"}), 3600, "90 seconds lagged"),
        ((429, b"", {"Retry-After": "86400"}), 0, "86,400 s more"),
        ((500, b"", {}), 127, "status 500"),
        ((200, b"<html>", {}), 127, "JSONDecodeError"),
        ((200, {"error": {"code": "internal_api_error_X", "info": "Oops"}}, {}), 127, "Oops"),
    ],
)
def test_waiting_has_an_end(wikibase, tmp_path, reply, waited, message):
    wikibase.faults = dict.fromkeys(range(100), reply)
    assert message in build(tmp_path, server=wikibase)
    assert sum(wikibase.waits) == waited


def test_a_retry_date_without_a_zone_is_utc(monkeypatch):
    response = httpx.Response(
        429, headers={"Retry-After": time.asctime(time.gmtime(time.time() + 60))}
    )
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        wait = retry_after(response)
    time.tzset()
    assert 50 < wait <= 60


def table_of(folder):
    return (folder / "graph" / "facts.csv").read_text("utf-8")


@pytest.fixture
def whole_table(wikibase, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    assert build(folder, server=wikibase) is None
    wikibase.requests.clear()
    return table_of(folder)


@pytest.mark.parametrize("sent", [0, 1, 20])
def test_what_a_reply_leaves_out_is_asked_for_again(wikibase, whole_table, tmp_path, sent):
    respond = wikibase.respond

    def cut(*request):
        status, reply = respond(*request)
        if len(reply["entities"]) > 1:
            kept = dict(list(reply["entities"].items())[-sent:] if sent else [])
            reply = {"warnings": {"result": {"*": "This result was truncated."}}, "entities": kept}
        return status, reply

    wikibase.respond = cut
    assert build(tmp_path, server=wikibase) is None
    assert table_of(tmp_path) == whole_table


def test_an_entity_that_never_fits_is_an_error_and_not_deleted(wikibase, whole_table, tmp_path):
    wikibase.max_bytes = 2_000
    assert "neither sends Q1 nor calls it missing" in build(tmp_path, server=wikibase)
    wikibase.max_bytes = 10**6
    assert build(tmp_path, server=wikibase) is None
    assert table_of(tmp_path) == whole_table


def test_a_store_of_0_2_0_resumes_without_its_faults(wikibase, whole_table, tmp_path):
    kept = {
        "about:source": [wikibase.url, ["en"]],
        "title:Marie Curie": None,
        "facts:Q1": ["Q1", {"en": "Marie Curie"}, [["P26", "Q9", "1903", "unknown"]], 0],
        "facts:Q9": None,
        "labels:P26": None,
        "labels:P108": ["P108", {"en": "employer"}, [], 0],
    }
    (tmp_path / "graph").mkdir()
    with closing(sqlite3.connect(tmp_path / "graph" / "wikidata.sqlite")) as store, store:
        store.execute("CREATE TABLE kept (key TEXT PRIMARY KEY, value TEXT)")
        store.executemany(
            "INSERT INTO kept VALUES (?, ?)", [(k, json.dumps(v)) for k, v in kept.items()]
        )
    assert build(tmp_path, server=wikibase) is None
    assert table_of(tmp_path) == whole_table
    assert not any("P108" in request.get("ids", "") for request in wikibase.requests)


def test_an_unknown_language_is_refused_and_can_be_corrected(wikibase, tmp_path):
    assert "language 'xx'" in build(tmp_path, "--languages", "en,xx", server=wikibase)
    assert build(tmp_path, "--languages", "en,zh", server=wikibase) is None


def test_what_is_lost_is_said(wikibase, tmp_path, capsys):
    assert build(tmp_path, "--languages", "en,fr", "--max-entities", 9, server=wikibase) is None
    said = capsys.readouterr().err
    assert "1 statements name a property or an entity that the source lacks" in said
    assert "leaves 54 entities of round 2 unread" in said and "label in 'fr'" in said


def test_a_server_on_loopback_is_not_asked_through_a_proxy(wikibase, tmp_path, monkeypatch):
    with Wikibase([], {}) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert build(tmp_path, server=wikibase) is None and not proxy.requests


def test_labels_that_a_reader_would_merge_stay_apart(wikibase, tmp_path):
    wikibase.entities["Q101"] = entity("Q101", {"en": "Prize\u200b"})
    assert build(tmp_path, server=wikibase) is None
    assert "Prize (Q100)" in table_of(tmp_path) and "Prize (Q101)" in table_of(tmp_path)


def dump_of(entities=ENTITIES, **options):
    lines = ",\n".join(json.dumps(each, separators=(",", ":"), **options) for each in entities)
    return f"[\n{lines}\n]\n".encode()


PACKERS = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress, ".zst": zstd.compress}


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        *((suffix, pack(dump_of())) for suffix, pack in PACKERS.items()),
        ("", dump_of(sort_keys=True)),
        ("", "\n".join(map(json.dumps, ENTITIES)).encode()),
    ],
    ids=[*PACKERS, "id after claims", "JSON Lines"],
)
def test_dump_formats(tmp_path, suffix, content):
    (dump := tmp_path / f"dump.json{suffix}").write_bytes(content)
    assert build(tmp_path, "--dump", dump) is None
    assert table_of(tmp_path).count("Marie Curie,award") == len(PRIZES)


@pytest.mark.parametrize("suffix", ["", *PACKERS])
@pytest.mark.parametrize(
    "damage", [lambda whole: whole[:-40], lambda whole: whole[:30] + whole[60:]]
)
def test_a_damaged_dump_is_refused(tmp_path, suffix, damage):
    dump = tmp_path / f"dump.json{suffix}"
    dump.write_bytes(damage(PACKERS.get(suffix, bytes)(dump_of())))
    assert str(dump) in build(tmp_path, "--dump", dump)


def test_a_dump_without_properties_is_refused(tmp_path):
    (tmp_path / "dump.json").write_bytes(dump_of(e for e in ENTITIES if e["id"][0] == "Q"))
    assert "such as P166" in build(tmp_path, "--dump", tmp_path / "dump.json")


def test_a_dump_gives_the_same_facts_but_for_redirects(wikibase, tmp_path):
    (tmp_path / "dump.json").write_bytes(dump_of())
    assert build(tmp_path, "--dump", tmp_path / "dump.json", "--rounds", 1) is None
    dumped = facts_of(tmp_path / "graph" / "facts.csv")
    (tmp_path / "api").mkdir()
    build(tmp_path / "api", "--rounds", 1, server=wikibase)
    assert facts_of(tmp_path / "api" / "graph" / "facts.csv") - dumped == {
        "Marie Curie, spouse, Pierre Curie (1903 to ongoing)"
    }


def test_what_is_refused(tmp_path):
    assert "--contact" in build(tmp_path)
    assert "HARNESS_OFFLINE" in build(tmp_path, "--contact", "someone@example.org")
    assert "https://" in build(tmp_path, "--contact", "someone@example.org", "--api", "localhost")
    assert "codes such as" in build(tmp_path, "--languages", "../x")
    assert "is not empty" in harness("build", "graph", "--dump", "x", "--out", tmp_path).error
