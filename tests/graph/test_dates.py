from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.oracle import first_day, last_day
from tkg.graph.dates import AmbiguousDateError, find_dates, parse_date
from tkg.graph.times import Time, time_at


@given(st.dates(), st.integers(1, 3))
def test_day_numbers_agree_with_the_calendar(day, precision):
    time = Time(day.year, day.month, day.day).cut(precision)
    epoch = date(1970, 1, 1)
    assert epoch + timedelta(time.first) == first_day(time)
    assert epoch + timedelta(time.last) == last_day(time)
    assert time_at(time.last, precision) == Time.from_iso(str(time)) == time


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2009", "2009"),
        ("2009.0", "2009"),
        ("774", "0774"),
        ("-44", "-0044"),
        ("2009-3", "2009-03"),
        ("2009/03", "2009-03"),
        ("03/2009", "2009-03"),
        ("March 2009", "2009-03"),
        ("2009/03/04", "2009-03-04"),
        ("4th March 2009", "2009-03-04"),
        ("Mar 4, 2009", "2009-03-04"),
        ("04-Mar-2009", "2009-03-04"),
        ("25.03.2009", "2009-03-25"),
        ("3/25/2009", "2009-03-25"),
        ("20090304", "2009-03-04"),
        ("2009-03-04T23:30:00-05:00", "2009-03-04"),
        ("2009-03-04 00:00:00", "2009-03-04"),
        ("2009-03-04T10:00:00.000000000+01:00[Europe/Oslo]", "2009-03-04"),
        ("3/25/2009 10:30 PM", "2009-03-25"),
        ("Wed, 04 Mar 2009 10:00:00 -0500", "2009-03-04"),
        ("-1274-05-01T00:00:00Z", "-1274-05-01"),
        ("-000479-09-01T00:00:00.000Z", "-0479-09-01"),
        ("−479", "-0479"),
        ("0079-08-24T00:00:00Z", "0079-08-24"),
        ("+2001-00-00T00:00:00Z", "2001"),
        ("+2001-03-00T00:00:00Z", "2001-03"),
        ("1274 BC", "-1273"),
        ("1 B.C.E.", "0000"),
        ("15 March 44 BC", "-0043-03-15"),
        ("0044-03-15 BC", "-0043-03-15"),
        ("AD 79", "0079"),
    ],
)
def test_spellings(text, expected):
    assert str(parse_date(text)) == expected


@pytest.mark.parametrize(
    "text",
    ["2009-13", "2009-02-30", "2009-00", "31/02/2009", "3/4/09", "soon", "39876", "2009-2017"],
)
def test_non_dates_are_refused(text):
    with pytest.raises(ValueError, match="not a date"):
        parse_date(text)


@pytest.mark.parametrize(
    "text",
    ["13/02/2009 - 25/03/2010", "May 2009 to 2010", "-1274/05/01", "-5 BC", "c. 500 BC", "2009.5"],
)
def test_no_part_of_a_date_is_dropped(text):
    with pytest.raises(ValueError, match="not a date"):
        parse_date(text)


@given(st.integers(-9999, 9999), st.integers(1, 12), st.integers(1, 28))
def test_a_timestamp_keeps_its_year(year, month, day):
    assert parse_date(f"{Time(year, month, day)}T00:00:00Z") == (year, month, day)


def test_an_ambiguous_date_needs_an_order():
    with pytest.raises(AmbiguousDateError):
        parse_date("03/04/2020")
    assert parse_date("03/04/2020", "dmy") == Time(2020, 4, 3)
    assert parse_date("03/04/2020", "mdy") == Time(2020, 3, 4)


def test_dates_in_a_sentence():
    text = "From 1811-1827, in May 2009, on 4 July 1976, in 2015-16 and on 2020-02-29, 12 times."
    found = [str(mention.time) for mention in find_dates(text)]
    assert found == ["1811", "1827", "2009-05", "1976-07-04", "2015", "2020-02-29"]
