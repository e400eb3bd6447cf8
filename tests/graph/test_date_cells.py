"""What a column of dates means: units, words for no date, and what is ambiguous."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tkg.errors import HarnessError
from tkg.graph.read.facts import read_facts
from tkg.graph.read.options import ReadOptions
from tkg.graph.times import show_bound


def times(tmp_path, header, rows, notes=None, **options):
    """Each row's start and end. Rows are separated by bars."""
    lines = [f"s{n:03},r,o,{row}" for n, row in enumerate(rows.split("|"))]
    (tmp_path / "f.csv").write_text("\n".join([f"subject,relation,object,{header}", *lines]))
    note = ([] if notes is None else notes).append
    graph, _ = read_facts(tmp_path / "f.csv", ReadOptions(**options), note)
    facts = sorted(map(graph.fact, range(len(graph))), key=lambda fact: fact.subject)
    return "|".join(",".join(dict.fromkeys(map(show_bound, fact[3:]))) for fact in facts)


NO_END = (
    "9999-12-31 9999 31/12/9999 99991231 9999-12-31T23:59:59Z 2262-04-11T23:47:16.854775807 "
    "infinity Inf 2999-12-31 4712-12-31 0001-01-01T00:00:00 0000-00-00 +999999999-12-31 "
    "null NULL None NA NaN NaT <NA> \\N"
)


@pytest.mark.parametrize("end", NO_END.split())
def test_no_end(tmp_path, end):
    assert times(tmp_path, "start,end", f"2009,{end}") == "2009,ongoing"


@pytest.mark.parametrize(
    "start",
    [
        "0001-01-01",
        "1753-01-01",
        "1677-09-21",
        "-infinity",
        "NA",
        "NaT",
        "19##-##-##",
        "_:b0",
        "http://www.wikidata.org/.well-known/genid/0a1b",
    ],
)
def test_no_start(tmp_path, start):
    assert times(tmp_path, "start,end", f"{start},2009") == "unknown,2009"


@pytest.mark.parametrize(
    ("header", "rows", "expected"),
    [
        ("start,end", "1753-01-01,2009|1790,1800", "1753-01-01,2009|1790,1800"),
        ("start,end", "1753-01-01T00:00:00Z,", "1753-01-01,ongoing"),
        ("start,end", "2010,2099|2990,3000", "2010,2099|2990,3000"),
        ("start,end", "-27,14|14,37", "-0027,0014|0014,0037"),
        ("start,end", "2008-##-##,2009-10-##|2008,####-##-##", "2008,2009-10|2008,unknown"),
        ("start,end", "1514764800,253402300799|1.5e+09,2020", "2018-01-01,ongoing|2017-07-14,2020"),
        ("date", "-86400000000|1514764800000", "1967-04-07|2018-01-01"),
        ("date", "20090304|20090305120000|20090306.0", "2009-03-04|2009-03-05|2009-03-06"),
        ("date", "200903|201012", "2009-03|2010-12"),
        ("ts", "0|24|72", "2000-01-01|2000-01-02|2000-01-04"),
        ("date", "2009/10|2009/11", "2009-10|2009-11"),
        ("date", "2009-10", "2009-10"),
        ("date", "0085|774", "0085|0774"),
        ("year,month,day", "2009,3,4|2009,Jul,|2009.0,NA,NA", "2009-03-04|2009-07|2009"),
        ("year,month", "2009,10|2010,11.0", "2009-10|2010-11"),
        ("day,month,year,time", "4,3,2009,10:30", "2009-03-04"),
        ("yr,mon,day", "2009,3,4", "2009-03-04"),
        ("year,day", "2009,2009-03-04", "2009-03-04"),
        ("year,month,date", "2009,3,2009-03-04", "2009-03-04"),
        (
            "start_year,start_month,end_year,end_month,end_day",
            "2009,3,2010,4,5|2009,3,,,",
            "2009-03,2010-04-05|2009-03,ongoing",
        ),
        (
            "start,startPrecision,end,endPrecision",
            "2001-01-01T00:00:00Z,9,2009-06-01T00:00:00Z,10|1901-01-01T00:00:00Z,7,,",
            "2001,2009-06|unknown,ongoing",
        ),
    ],
)
def test_dates_are_read_as_meant(tmp_path, header, rows, expected):
    assert times(tmp_path, header, rows) == expected


@pytest.mark.parametrize(
    ("rows", "message", "unit", "expected"),
    [
        ("85|99", "'85' is ambiguous", "year", "0085|0099"),
        ("1|2|365", "'1' is ambiguous", "step", "2000-01-01|2000-01-02|2000-12-30"),
        ("2009/10|2011/12", "a month or a season", "month", "2009-10|2011-12"),
        ("2009-10|2010-11", "a month or a season", "month", "2009-10|2010-11"),
        ("39876", "time_unit=excel", "excel", "2009-03-04"),
        ("14307", "time_unit=day", "day", "2009-03-04"),
    ],
)
def test_what_is_ambiguous_is_refused_until_a_unit_is_given(
    tmp_path, rows, message, unit, expected
):
    with pytest.raises(HarnessError, match=f"line 2: .*{message}"):
        times(tmp_path, "date", rows)
    assert times(tmp_path, "date", rows, time_unit=unit) == expected


@pytest.mark.parametrize(
    ("header", "rows"),
    [("year,month,day", "2009,2,30"), ("year,month", "85,3"), ("date", "20091301|20090101")],
)
def test_impossible_dates_name_their_line(tmp_path, header, rows):
    with pytest.raises(HarnessError, match=r"line 2: .*not a date"):
        times(tmp_path, header, rows)


@given(st.integers(2 * 10**8, 2 * 10**9), st.sampled_from([1, 10**3, 10**6, 10**9]))
def test_unix_times_in_any_unit(tmp_path, seconds, scale):
    seconds -= seconds % 100 - 61  # never also a date such as 2018010112
    day = datetime.fromtimestamp(seconds, UTC).date()
    assert times(tmp_path, "date", str(seconds * scale)) == str(day)


def test_unix_times_in_two_units_are_refused(tmp_path):
    with pytest.raises(HarnessError, match=r"line 2: .*another unit"):
        times(tmp_path, "date", "1514764800|1514764800000|1514851200000")


def test_inferences_are_noted_and_plain_dates_are_not(tmp_path):
    times(tmp_path, "start,end", "2009,2010-03-04|2009,", notes := [])
    assert not notes
    times(tmp_path, "start,end", "03/04/2020,25/04/2020|2009,9999-12-31", notes)
    assert "day/month" in notes[0]
    assert "'9999-12-31' as no date" in notes[1]
