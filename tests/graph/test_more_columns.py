"""Dates that data frames store as counts, and ends under less usual names."""

import pandas as pd
import pytest

from tkg.errors import HarnessError
from tkg.graph.read.facts import read_facts


def facts_in(path):
    graph, _ = read_facts(path)
    return [str(graph.fact(i)) for i in range(len(graph))]


def frame(dates):
    return pd.DataFrame({"subject": "A", "relation": "r", "object": "B", "date": dates})


@pytest.mark.parametrize(("date", "unit"), [("1965-02", "M"), ("2015", "Y"), ("2015-03-04", "D")])
def test_a_period_is_its_date(tmp_path, date, unit):
    frame([pd.Period(date, unit)]).to_parquet(tmp_path / "facts.parquet")
    assert facts_in(tmp_path / "facts.parquet") == [f"A, r, B ({date})"]


def test_a_quarter_is_refused(tmp_path):
    frame([pd.Period("2015Q1")]).to_feather(tmp_path / "facts.feather")
    with pytest.raises(HarnessError, match="'date' has periods of Q-DEC"):
        read_facts(tmp_path / "facts.feather")


def test_milliseconds_near_1970_are_not_taken_for_seconds(tmp_path):
    frame([-29894400000, 14601600000]).to_json(tmp_path / "facts.json", orient="records")
    assert facts_in(tmp_path / "facts.json") == ["A, r, B (1969-01-20)", "A, r, B (1970-06-19)"]


@pytest.mark.parametrize(
    ("header", "cells", "when"),
    [
        ("date,end_date", "2001,2005", "2001 to 2005"),
        ("time,stop", "2001,2005", "2001 to 2005"),
        ("joined,left", "2001,", "2001 to ongoing"),
        ("date,stop", "2001,Main Street", "2001"),
    ],
)
def test_an_end_beside_a_date(tmp_path, header, cells, when):
    (tmp_path / "facts.csv").write_text(f"subject,relation,object,{header}\nA,r,B,{cells}")
    assert facts_in(tmp_path / "facts.csv") == [f"A, r, B ({when})"]


def test_a_quote_as_r_escapes_it(tmp_path):
    text = '"subject" "relation" "object" "date"\n"1" "Ann \\"A\\" Lee" "r" "B" 2001\n'
    (tmp_path / "facts.txt").write_text(text)
    assert facts_in(tmp_path / "facts.txt") == ['Ann "A" Lee, r, B (2001)']
