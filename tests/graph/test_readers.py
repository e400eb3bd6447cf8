import pytest

from tests.support import graph_of
from tkg.errors import HarnessError
from tkg.graph.read_facts import read_facts
from tkg.graph.read_questions import read_questions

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
