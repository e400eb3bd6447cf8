"""Facts and questions as other tools write them."""

import json
import zipfile
from compression import bz2, gzip, lzma, zstd

import numpy as np
import openpyxl
import pandas
import pyarrow
import pytest
from pyarrow import parquet

from tkg.errors import HarnessError
from tkg.graph.read import files
from tkg.graph.read.facts import read_facts
from tkg.graph.read.options import ReadOptions
from tkg.graph.read.questions import listed, read_questions

WD = "http://www.wikidata.org/entity/"
ENDED, OPEN = (
    "Mara Lind, led, Norvik (2009-07-01 to 2015-01-02)",
    "Otto, led, Norvik (2015-01-03 to ongoing)",
)
CSV = """subject,relation,object,start,end
Mara Lind,led,Norvik,2009-07-01,2015-01-02
Otto,led,Norvik,2015-01-03,
"""


def shown(path, **options):
    graph, _ = read_facts(path, ReadOptions(**options))
    return [str(graph.fact(i)) for i in range(len(graph))]


def written(tmp_path, name, content):
    (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return tmp_path / name


def node(id_, name):
    return {"identity": id_, "labels": ["Entity"], "properties": {"name": name}}


def edge(start, end, type_="led", /, **properties):
    return {"identity": 9, "start": start, "end": end, "type": type_, "properties": properties}


def lines(*records):
    return "\n".join(map(json.dumps, records))


def bindings(**values):
    return {name: {"type": "literal", "value": value} for name, value in values.items()}


EXPORTS = {
    "r-write.csv": '"","subject","relation","object","Start.Date","End.Date"\n'
    '"1","Mara Lind","led","Norvik",2009-07-01,2015-01-02\n"2","Otto","led","Norvik",2015-01-03,NA',
    "r-table.txt": '"subject" "relation" "object" "start" "end"\n'
    '"1" "Mara Lind" "led" "Norvik" 2009-07-01 2015-01-02\n"2" "Otto" "led" "Norvik" 2015-01-03 NA',
    "r-table.tsv": "subject\trelation\tobject\tstart\tend\n"
    "1\tMara Lind\tled\tNorvik\t2009-07-01\t2015-01-02\n7\tOtto\tled\tNorvik\t2015-01-03\t",
    "igraph.csv": CSV.replace("subject,relation,object", "from,relation,to"),
    "headerless.csv": CSV.partition("\n")[2],
    "wdqs.csv": "item,itemLabel,prop,propLabel,value,valueLabel,start,end\n"
    f"{WD}Q1,Mara Lind,{WD}P1,led,{WD}Q3,Norvik,2009-07-01T00:00:00Z,2015-01-02T00:00:00Z\n"
    f"{WD}Q2,Otto,{WD}P1,led,{WD}Q3,Norvik,2015-01-03T00:00:00Z,",
    "wdqs-labels.csv": CSV.replace("subject,relation,object", "subjectLabel,pLabel,objectLabel"),
    "wdqs.tsv": "?s\t?sLabel\t?pLabel\t?o\t?oLabel\t?start\t?end\n"
    f'<{WD}Q1>\t"Mara Lind"@en\t"led"@en\t<{WD}Q3>\t"Norvik"@en\t"2009-07-01T00:00:00Z"^^<x>\t'
    f'"2015-01-02"^^<x>\n<{WD}Q2>\t"Otto"@en\t"led"@en\t<{WD}Q3>\t"Norvik"@en\t"2015-01-03"^^<x>\t',
    "sparql.json": {
        "head": {"vars": ["s", "sLabel", "p", "o", "start", "end"]},
        "results": {
            "bindings": [
                bindings(s=f"{WD}Q2", sLabel="Otto", p="led", o="Norvik", start="2015-01-03"),
                bindings(s=f"{WD}Q1", sLabel="Mara Lind", p="led", o="Norvik", start="2009-07-01")
                | bindings(end="2015-01-02"),
            ]
        },
    },
    "cypher-shell.csv": "a.name, type(r), b.name, r.start, r.end\n"
    '"Mara Lind", "led", "Norvik", 2009-07-01, 2015-01-02\n'
    '"Otto", "led", "Norvik", 2015-01-03, NULL',
    "browser.csv": 'subject,relation,object,start,end\n"""Otto""","""led""","""Norvik""",'
    '"""2015-01-03""",null\n"""Mara Lind""","""led""","""Norvik""","""2009-07-01""",2015-01-02',
    "admin-import.csv": CSV.replace(
        "subject,relation,object,start,end", ":START_ID(P),:TYPE,:END_ID,start:date,end:date"
    ),
    "apoc.csv": '"_id","_labels","name","_start","_end","_type","since","until"\n'
    '"0",":P","Mara Lind",,,,,\n"1",":P","Otto",,,,,\n"2",":C","Norvik",,,,,\n'
    ',,,"0","2","led","2009-07-01","2015-01-02"\n,,,"1","2","led","2015-01-03",""',
    "apoc.json": lines(
        *(node(i, n) | {"type": "node"} for i, n in enumerate(["Mara Lind", "Otto", "Norvik"])),
        edge({"id": 0}, {"id": 2}, "relationship", start="2009-07-01", end="2015-01-02")
        | {"label": "led"},
        edge({"id": 1}, {"id": 2}, "relationship", start="2015-01-03") | {"label": "led"},
    ),
    "browser.json": [
        {"a": node(0, "Mara Lind"), "b": node(2, "Norvik")}
        | {"r": edge(0, 2, since={"year": 2009, "month": 7, "day": 1}, until="2015-01-02")},
        {"a": node(1, "Otto"), "r": edge(1, 2, since="2015-01-03"), "b": node(2, "Norvik")},
    ],
    "graphiti-in-neo4j.jsonl": lines(
        *map(node, range(4), ["Mara Lind", "Otto", "Norvik", "An episode"], strict=True),
        edge(3, 0, "MENTIONS"),
        edge(
            0, 2, "RELATES_TO", name="led", fact="", valid_at="2009-07-01", invalid_at="2015-01-02"
        ),
        edge(1, 2, "RELATES_TO", name="led", fact="", valid_at="2015-01-03"),
    ),
    "cypher.csv": CSV.replace(
        "subject,relation,object,start,end", "o.name,type(job),p.name,job.from,job.to"
    ),
    "graphiti-query.csv": CSV.replace(
        "subject,relation,object,start,end", "n.name,e.name,m.name,e.valid_at,e.invalid_at"
    ),
    "graphiti.json": {
        "nodes": [{"uuid": n[0], "name": n} for n in ("Mara Lind", "Otto", "Norvik")],
        "edges": [
            {"source_node_uuid": source, "target_node_uuid": "N", "name": "led"}
            | {"valid_at": start, "invalid_at": end, "expired_at": "2025-01-01"}
            for source, start, end in [("M", "2009-07-01", "2015-01-02"), ("O", "2015-01-03", None)]
        ],
    },
    "kinds.csv": "source,source_label,relation,target,start,end\n"
    "Mara Lind,Person,led,Norvik,2009-07-01,2015-01-02\nOtto,Person,led,Norvik,2015-01-03,",
}


@pytest.mark.parametrize("name", EXPORTS)
def test_exports(tmp_path, name):
    assert shown(written(tmp_path, name, EXPORTS[name])) == [ENDED, OPEN]


@pytest.fixture
def frame(tmp_path):
    return pandas.read_csv(written(tmp_path, "plain.csv", CSV), parse_dates=["start", "end"])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("dates", ["epoch", "iso"])
@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table", "values"])
def test_the_orients_of_pandas(tmp_path, frame, orient, dates):
    frame.to_json(
        tmp_path / "f.json", orient=orient, date_format=None if orient == "table" else dates
    )
    assert shown(tmp_path / "f.json") == [ENDED, OPEN]


@pytest.mark.parametrize("name", ["f.csv", "f.parquet", "f.feather", "f.xlsx"])
def test_the_other_formats_of_pandas(tmp_path, frame, name):
    getattr(frame, "to_" + name[2:].replace("xlsx", "excel"))(tmp_path / name)
    assert shown(tmp_path / name) == [ENDED, OPEN]


def test_parquet_with_records_and_years_bc(tmp_path):
    columns = {"subject": [{"id": 1, "name": "Aro"}], "relation": ["won"], "object": ["Tarn"]}
    day = pyarrow.array(np.array(["-0479-09-01"], "datetime64[D]"))
    parquet.write_table(pyarrow.table(columns | {"date": day}), tmp_path / "f.parquet")
    assert shown(tmp_path / "f.parquet") == ["Aro, won, Tarn (-0479-09-01)"]


def test_ids_keep_namesakes_apart_and_join_a_name_to_its_id(tmp_path):
    rows = f"{WD}Q1,Ann,met,Bo,2001\n{WD}Q2,Ann,met,Bo,2001\n{WD}Q3,Bo,met,Cy,2002"
    path = written(tmp_path, "f.csv", f"s,sLabel,p,oLabel,date\n{rows}")
    graph, _ = read_facts(path)
    assert dict(zip(graph.keys, graph.labels, strict=True)) == {
        "Cy": "Cy",
        "Q1": "Ann",
        "Q2": "Ann",
        "Q3": "Bo",
    }


@pytest.mark.parametrize("header", ["person,personLabel,postLabel", ",person,post"])
def test_a_table_of_one_relation(tmp_path, header):
    path = written(tmp_path, "f.csv", f"{header},start,end\nQ1,Otto,Norvik,2015-01-03,")
    with pytest.raises(HarnessError, match="--set relation=NAME"):
        read_facts(path)
    assert shown(path, relation="led") == [OPEN]


def test_columns_without_a_header_can_be_given_by_number(tmp_path):
    path = written(tmp_path, "f.tsv", "2001\tA\tB\tmet\n")
    columns = {"date": "1", "subject": "2", "object": "3", "relation": "4"}
    assert shown(path, columns=columns) == ["A, met, B (2001)"]


def test_a_last_column_that_is_always_blank_is_no_end(tmp_path):
    assert shown(written(tmp_path, "f.csv", "a,r,b,2001,\n")) == ["a, r, b (2001)"]
    assert "ongoing" in shown(written(tmp_path, "f.csv", "a,r,b,2001,\na,r,c,2002,2003"))[0]


def test_starts_without_ends(tmp_path):
    record = {"s": "Otto", "p": "led", "o": "Norvik", "since": "2015-01-03"}
    assert shown(written(tmp_path, "f.json", [record])) == [OPEN]
    path = written(tmp_path, "f.json", [record | {"role": "chair"}])
    with pytest.raises(HarnessError, match=r"columns\.end=absent"):
        shown(path)
    assert shown(path, columns={"end": "absent"}) == [OPEN]


def event(width, cells):
    return "\t".join(cells.get(column, "") for column in range(width)) + "\n"


@pytest.mark.parametrize("has_header", [False, True])
@pytest.mark.parametrize("width", [57, 58, 61])
def test_gdelt(tmp_path, width, has_header):
    names = {0: "GlobalEventID", 1: "Day", 2: "MonthYear", 3: "Year", 5: "Actor1Code"}
    names |= {6: "Actor1Name", 16: "Actor2Name", 26: "EventCode", width - 1: "Last"}
    row = {0: "1", 1: "20180102", 2: "201801", 3: "2018", 6: "NORVIK", 16: "TARN", 26: "042"}
    text = event(width, names) * has_header + event(width, row) + event(width, row | {16: ""})
    graph, _ = read_facts(written(tmp_path, "f.CSV", text), note=(notes := []).append)
    assert (len(graph), str(graph.fact(0))) == (1, "NORVIK, 042, TARN (2018-01-02)")
    assert "set aside 1 of 2 rows" in notes[-1]


def test_icews_without_a_header(tmp_path):
    row = {0: "1", 1: "2007-02-26", 2: "Mara", 5: '"Arrest, detain"', 8: "Otto", 13: '"Post'}
    text = event(20, row) + event(20, row | {2: '"Big" Al', 13: 'Daily"'})
    assert shown(written(tmp_path, "f.tab", text)) == [
        '"Big" Al, Arrest, detain, Otto (2007-02-26)',
        "Mara, Arrest, detain, Otto (2007-02-26)",
    ]


def test_a_stray_quote_swallows_no_row_and_a_real_one_keeps_its_lines(tmp_path):
    stray = 'subject,relation,object,date,note\na,r,b,2001,"x\nc,r,d,2002,y\ne,r,f,2003,z"\n'
    assert len(shown(written(tmp_path, "f.tsv", stray.replace(",", "\t")))) == 3
    with pytest.raises(HarnessError, match="line 2: a quote opens here and closes on line 4"):
        shown(written(tmp_path, "f.csv", stray))
    real = 'subject,relation,object,date,note\na,r,b,2001,"x\n\ny"\n"c\nc",r,d,2002,\ne,r,f,soon,'
    for text in (real, real.replace(",", "\t")):
        with pytest.raises(HarnessError, match="line 7: 'soon'"):
            shown(written(tmp_path, "f.txt", text))


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst", "zip"])
def test_packed_files_and_their_unpacked_size(tmp_path, monkeypatch, suffix):
    path, content = tmp_path / f"f.csv.{suffix}", (CSV + "\n" * 5_000).encode()
    if suffix == "zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("folder/f.csv", content)
            archive.writestr("__MACOSX/folder/._f.csv", "")
    else:
        path.write_bytes(
            {"gz": gzip, "bz2": bz2, "xz": lzma, "zst": zstd}[suffix].compress(content)
        )
    assert shown(path) == [ENDED, OPEN]
    with monkeypatch.context() as patch, pytest.raises(HarnessError, match="than the limit"):
        patch.setattr(files, "MAX_FILE_BYTES", 2_000)
        shown(path)
    path.write_bytes(path.read_bytes()[:-12])
    with pytest.raises(HarnessError, match="Cannot read"):
        shown(path)


def test_a_formula_without_a_value_matters_only_in_a_column_that_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["subject", "relation", "object", "start", "end", "years"])
    book.active.append(["a", "r", "b", 2001, 2002, "=E2-D2"])
    book.save(path := tmp_path / "f.xlsx")
    assert shown(path) == ["a, r, b (2001 to 2002)"]
    book.active["E2"] = "=D2+4"
    book.save(path)
    with pytest.raises(HarnessError, match="the cell E2 has a formula"):
        shown(path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("f.ttl", "<< :a :r :b >> :from 2009 .", "RDF in Turtle"),
        ("f.csv", "who,did,whom,when\na,r,b,2001", "no header"),
        ("f.csv", "s,p,o,date\n\"{'id': 1}\",r,b,2001", "line 2: the subject .* is a record"),
        ("f.json", [{"s": "a", "p": "r", "o": ["b", "c"], "date": 1999}], "record or a list"),
        ("f.json", [{"s": "a", "p": "r", "o": "b", "start": 1999, "fin": 2000}], "and an end"),
        ("f.csv", "aLabel,bLabel,cLabel,p,date\na,b,c,r,2001", "no header"),
    ],
)
def test_what_cannot_be_read_rightly_is_refused(tmp_path, name, content, message):
    with pytest.raises(HarnessError, match=message):
        shown(written(tmp_path, name, content))


@pytest.mark.parametrize("name", ["q.txt", "q"])
def test_questions_as_plain_text(tmp_path, name):
    texts = ['"Big" Al, or who?', "text", "[1984] Who; when|why?"]
    rows = read_questions(written(tmp_path, name, "\n\n".join(texts)), labelled=False)
    assert [(row.id, row.text) for row in rows] == list(
        zip(["line 1", "line 3", "line 5"], texts, strict=True)
    )
    for other in ('{"question": "Who?"}', "question\nWho?"):
        [row] = read_questions(written(tmp_path, name, other), labelled=False)
        assert row.text == "Who?"


@pytest.mark.parametrize("cell", ["['a b' \"c'd\"]", "['a b'\n \"c'd\"]", 'c("a b", "c\'d")'])
def test_lists_as_numpy_and_r_print_them(cell):
    assert listed(cell) == ["a b", "c'd"]
