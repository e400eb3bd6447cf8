import pytest

from tests.events import register
from tests.support import harness, records_of
from tkg.benchmarks.sources import find_source
from tkg.errors import HarnessError

TRAIN = "".join(f"0\t0\t{1 + day % 2}\t{24 * day}\t-1\n" for day in range(9))


def folder_of(path, **files):
    for name, text in ({"train": TRAIN, "test": "0 0 1 240\r\n"} | files).items():
        (path / f"{name}.txt").write_text(text, newline="")
    return str(path)


def test_names_are_read_and_ids_tell_nothing_of_time(tmp_path):
    names = "<Zed_\\u0022Z\\u0022>\t0\t1913-##-##\nB_b\t2\nA\t1\n"
    data = folder_of(tmp_path, entity2id=names, relation2id="<wasBornIn>\t0")
    timeline = find_source(data).timeline()
    assert str(timeline.graph.fact(0)) == 'Zed "Z", was born in, A (2000-01-01)'
    assert list(timeline.graph.keys) == sorted(timeline.graph.keys)


def test_without_a_validation_file_the_split_is_declared(tmp_path):
    timeline = find_source(folder_of(tmp_path)).timeline()
    assert [len(part) for part in timeline.splits.values()] == [8, 1, 1]
    assert "There is no valid.txt" in timeline.notes[-1]


def test_an_answer_listed_only_in_validation_is_filtered(tmp_path, monkeypatch):
    register(monkeypatch, "counting", "Counting")
    data = folder_of(tmp_path, valid="0 0 1 240\n", test="0 0 2 240\n0 0 2 240\n")
    run = "run", "--suite", "forecast", "--systems", "counting", "--out", tmp_path / "run"
    assert not harness(*run, "--data", data).error
    records = records_of(tmp_path / "run", "counting")
    assert len(records) == 4  # a repeated row counts, as in the published scores
    assert (records[0]["rivals"]["raw"], records[0]["rivals"]["time"]) == ([1, 0], [0, 0])


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"test": "0 0 1 240\nA r B 264"}, "test.txt, line 2: expected subject"),
        ({"test": "\n"}, "has no facts"),
        ({"test": "0 0 1 24"}, "begins before train.txt ends"),
        ({"entity2id": "A\t0\nB\t1"}, "no name for the entity 2"),
        ({"entity2id": "A 0"}, "line 1: expected a name, a tab and its id"),
    ],
)
def test_bad_files_are_named(tmp_path, files, message):
    with pytest.raises(HarnessError, match=message):
        find_source(folder_of(tmp_path, **files)).timeline()


@pytest.mark.parametrize(
    ("name", "sizes", "test_from"),
    [
        ("icews14", [63_685, 13_823, 13_222], "2014-11-11"),
        ("icews14s", [74_845, 8_514, 7_371], "2014-12-01"),
        ("icews18", [373_018, 45_995, 49_545], "2018-09-28"),
        ("wiki", [539_286, 67_538, 63_110], "2008"),
        ("yago", [161_540, 19_523, 20_026], "2013"),
    ],
)
def test_the_published_sets(real_data, name, sizes, test_from):
    timeline = find_source(str(real_data / name)).timeline()
    assert [len(part) for part in timeline.splits.values()] == sizes
    assert str(timeline.begins("test")) == test_from
    assert not any("_" in label for label in timeline.graph.relations)


def times_of(path, rows, **files):
    """Rows are separated by bars, and the last is the test split."""
    *train, test = rows.split("|")
    source = find_source(folder_of(path, train="\n".join(train), test=test, **files))
    graph, _ = source.read()
    return "|".join(str(graph.fact(i)).rpartition("(")[2][:-1] for i in range(len(graph)))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("0 0 1 2008 0|0 0 1 2010 0", "2008|2010"),
        ("0 0 1 1514764800|0 0 1 1515024000", "2018-01-01|2018-01-04"),
        ("0 0 1 20180101|0 0 1 20180201", "2018-01-01|2018-02-01"),
        ("0 0 1 2018-01-01|0 0 1 2018-02-01", "2018-01-01|2018-02-01"),
        ("0 0 1 24|0 0 1 48|0 0 1 1992", "2000-01-01|2000-01-02|2000-03-23"),
        ("0 0 1 0 0|0 0 2 0 1|0 0 1 1 2|0 0 1 2 3", "2000-01-01|2000-01-01|2000-01-02|2000-01-03"),
        (
            "0 0 1 2000 2005|0 0 1 2006 -1|0 0 2 2007 9999",
            "2000 to 2005|2006 to ongoing|2007 to ongoing",
        ),
        (
            "0 0 1 19##-##-## 2005-03-##|0 0 1 2006-##-## ####-##-##",
            "unknown to 2005-03|2006 to unknown",
        ),
    ],
)
def test_times_are_what_they_look_like(tmp_path, rows, expected):
    assert times_of(tmp_path, rows) == expected


def test_times_by_their_id_map(tmp_path):
    (tmp_path / "ts2id.json").write_text('{"2014-01-01": 0, "2014-03-01": 1}')
    assert times_of(tmp_path, "0 0 1 0|0 0 1 1") == "2014-01-01|2014-03-01"


def test_reversed_intervals_are_counted(tmp_path):
    files = {"train": "0 0 1 2001-##-## 1999-##-##", "test": "0 0 1 2001-##-## 2003-##-##"}
    graph, set_aside = find_source(folder_of(tmp_path, **files)).read()
    assert (len(graph), set_aside.reversed) == (1, 1)


def test_openke_counts_its_rows_and_puts_the_relation_last(tmp_path):
    files = {"entity": "2\nA\t0\nB\t1", "relation": "1\nmet\t0", "test": "1\n1 0 0 2002"}
    for name, text in (files | {"train": "1\n0 1 0 2001"}).items():
        (tmp_path / f"{name}2id.txt").write_text(text)
    assert str(find_source(str(tmp_path)).read()[0].fact(0)) == "A, met, B (2001)"
    (tmp_path / "train2id.txt").write_text("1\n0 1 0")
    with pytest.raises(HarnessError, match="without times"):
        find_source(str(tmp_path)).read()
