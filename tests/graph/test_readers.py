import csv
import json
from datetime import date, datetime

import openpyxl
import pyarrow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from tests.support import graph_of
from tkg.errors import HarnessError
from tkg.graph.graph import Fact, Graph
from tkg.graph.read import files
from tkg.graph.read.facts import read_facts
from tkg.graph.read.questions import read_questions
from tkg.graph.read.table import ReadOptions, tidied
from tkg.graph.times import Time

HEADER = "subject,relation,object,start,end\n"
CLEAN = HEADER + 'NA,led,"Zoë, Inc.",2009-03-25,2017\n007,led,null,1990,\n'
EXPECTED = graph_of("NA|led|Zoë, Inc.|2009-03-25|2017\n 007|led|null|1990|")


def write(tmp_path, content):
    path = tmp_path / "file"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "My facts\n\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace("ë", "e\u0308").replace("2009-03-25", "25/03/2009"),
        CLEAN.replace("1990,", "1990"),
        "End Date;Subject;Predicate;Object;Start_Date;note\n"
        "2017; NA ;led;Zoë, Inc.;25 March 2009;x\npresent;007;led;null;1990.0;\n",
    ],
)
def test_files_as_people_save_them_give_the_same_graph(tmp_path, content):
    assert read_facts(write(tmp_path, content))[0].fingerprint == EXPECTED.fingerprint


def test_a_date_column_gives_point_events(tmp_path):
    graph, _ = read_facts(
        write(tmp_path, "subject\trelation\tobject\tdate\na\tmet\tb\t2014-11-11\n")
    )
    assert str(graph.fact(0)) == "a, met, b (2014-11-11)"


def test_one_unambiguous_date_settles_the_others(tmp_path):
    graph, _ = read_facts(write(tmp_path, HEADER + "a,r,b,03/04/2020,25/04/2020"))
    assert str(graph.start_of(0)) == "2020-04-03"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no header"),
        (HEADER, "no facts"),
        ("subject,relation,object,start\na,r,b,2000", "both a start and an end"),
        (HEADER + "a,r,b,2000,2001\na,r,b,2017,2009", r"line 3: the fact ends \(2009\) before"),
        (HEADER + "a,r,b,03/04/2020,", "line 2.*date_order=dmy"),
        (HEADER + "a,r,b,last year,", "line 2: 'last year' is not a date"),
        (HEADER + "a,r,,2000,2001", "line 2: the object is empty"),
        (HEADER + "a,r,King, Jr.,2000,2001", "line 2: more cells"),
        (HEADER + "a,r,2000", "line 2: 3 cells"),
        (HEADER + 'a,r,"b,2000,2001\nc,r,d,2000,2001\n', "line 2"),
        (CLEAN.encode("cp1252"), "line 2: not UTF-8"),
    ],
)
def test_bad_facts_get_a_clear_error(tmp_path, content, message):
    with pytest.raises(HarnessError, match=message):
        read_facts(write(tmp_path, content))


def test_questions(tmp_path):
    content = (
        '\ufeff{"question": "When?", "answers": [2009]}\r\n\r\n'
        '{"Question": " Who\u2028else? ", "answer": "NA", "split": "Dev"}'
    )
    rows = read_questions(write(tmp_path, content))
    assert [(r.id, r.text, r.answers, r.split) for r in rows] == [
        ("line 1", "When?", ["2009"], "test"),
        ("line 3", "Who else?", ["NA"], "valid"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "no header with question"),
        ('{"question": "Who?"', "line 1: not valid JSON"),
        ('["Who?"]', "expected an object"),
        ('{"question": "", "answers": ["a"]}', '"question" is missing'),
        ('{"question": "Who?", "answers": []}', '"answers" must list'),
        ('{"question": "Who?", "answers": ["a"], "split": "other"}', "not train, valid or test"),
        (f'{{"question": "{"x" * 1001}", "answers": ["a"]}}', "longer than 1000"),
    ],
)
def test_bad_questions_get_a_clear_error(tmp_path, content, message):
    with pytest.raises(HarnessError, match=message):
        read_questions(write(tmp_path, content))


COLUMNS = {
    "subject": ["NA", "007"],
    "relation": ["led", "led"],
    "object": ["Zoë, Inc.", "null"],
    "start": ["2009-03-25", "1990"],
    "end": [2017.0, None],
}
ENTRIES = [dict(zip(COLUMNS, row, strict=True)) for row in zip(*COLUMNS.values(), strict=True)]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_every_format_gives_the_same_graph(tmp_path):
    sparse = [{key: value for key, value in entry.items() if value} for entry in ENTRIES[::-1]]
    (tmp_path / "f.jsonl").write_text("\n".join(map(json.dumps, sparse)))
    (tmp_path / "f.json").write_text(json.dumps(ENTRIES, indent=1))
    parquet.write_table(pyarrow.table(COLUMNS), tmp_path / "f.parquet")
    rows = [["My facts"], [], list(COLUMNS), *(list(entry.values()) for entry in ENTRIES)]
    workbook(tmp_path / "f.XLSX", notes=[["Nothing here"]], facts=rows)
    for path in tmp_path.iterdir():
        assert read_facts(path)[0].fingerprint == EXPECTED.fingerprint, path


def test_a_workbooks_cells_are_read_as_they_are_shown(tmp_path):
    path, row = tmp_path / "f.xlsx", [7, "led", "b", date(2009, 3, 1), datetime(2017, 5, 4, 9)]
    book = workbook(path, facts=[list(COLUMNS), row])
    book["facts"]["A2"].number_format, book["facts"]["D2"].number_format = "000", "mmm-yy"
    book.save(path)
    assert str(read_facts(path)[0].fact(0)) == "007, led, b (2009-03 to 2017-05-04)"


def test_two_fitting_sheets_need_a_choice_and_errors_name_the_row(tmp_path):
    path, head = tmp_path / "f.xlsx", ["subject", "relation", "object", "date"]
    workbook(path, old=[head, ["a", "r", "b", 2000]], new=[[], head, ["a", "r", "b", "#N/A"]])
    with pytest.raises(HarnessError, match="--set sheet=NAME"):
        read_facts(path)
    assert len(read_facts(path, ReadOptions(sheet="old"))[0]) == 1
    with pytest.raises(HarnessError, match="row 3: '#N/A' is not a date"):
        read_facts(path, ReadOptions(sheet="new"))


@pytest.mark.parametrize("name", ["f.xlsx", "f.parquet", "f.json", "f.xls"])
def test_a_damaged_file_of_any_format_gets_a_message(tmp_path, name):
    (tmp_path / name).write_text("[PK")
    with pytest.raises(HarnessError, match=name):
        read_facts(tmp_path / name)


def test_columns_can_be_mapped_and_better_headings_win(tmp_path):
    path = write(tmp_path, "Who,Subject,Source,relation,target,year,Date\na,x,y,r,b,1,2014-11-11")
    assert read_facts(path)[0].fact(0)[:4] == ("x", "r", "b", Time(2014, 11, 11))
    assert read_facts(path, ReadOptions(columns={"subject": "who"}))[0].fact(0).subject == "a"
    with pytest.raises(HarnessError, match="no column 'When'"):
        read_facts(path, ReadOptions(columns={"date": "When"}))


def test_limits_are_refused_by_name(tmp_path, monkeypatch):
    for content, message in [
        (HEADER + f"a,r,{'b' * 1001},2000,", "line 2: the object is over 1,000 characters"),
        ("x" * 1_000_001, "a line of over 1,000,000"),
    ]:
        with pytest.raises(HarnessError, match=message):
            read_facts(write(tmp_path, content))
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 10)
    with pytest.raises(HarnessError, match="larger than the limit"):
        read_facts(write(tmp_path, CLEAN))


NAME = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=6).map(tidied)
YEARS = st.lists(st.integers(1000, 2100), min_size=2, max_size=2).map(sorted)


@settings(max_examples=60)
@given(st.lists(st.tuples(*[NAME.filter(bool)] * 3, YEARS), min_size=1), st.sampled_from(",;\t|"))
def test_no_row_is_lost_whatever_its_names(tmp_path, rows, delimiter):
    with (tmp_path / "f.csv").open("w", newline="", encoding="utf-8") as file:
        written = [list(COLUMNS), *([*names, *years] for *names, years in rows)]
        csv.writer(file, delimiter=delimiter).writerows(written)
    graph, set_aside = read_facts(tmp_path / "f.csv")
    facts = [Fact(*map(tidied, names), *map(Time, years)) for *names, years in rows]
    assert graph.fingerprint == Graph.from_facts(facts).fingerprint
    assert len(graph) + set_aside.repeated == len(rows)


def test_questions_as_a_table(tmp_path):
    path = tmp_path / "q.csv"
    path.write_text("Quiz\nQuestion;Answer;Split\nWho, then?;\"['a', 'b']\"\n\nWhen?;2009;train\n")
    assert [(row.text, row.answers, row.split) for row in read_questions(path)] == [
        ("Who, then?", ["a", "b"], "test"),
        ("When?", ["2009"], "train"),
    ]
    path.write_text("question\nIn 2009, who led?\n")
    assert read_questions(path, labelled=False)[0].text == "In 2009, who led?"
