"""Folders, archives and hub ids as `--data`."""

import hashlib
import json
import shutil
import subprocess
import sys

import datasets
import pytest

from tests.benchmarks.test_published_layouts import cronquestions, written
from tests.support import PRESIDENTS, harness, write_data
from tkg.benchmarks.given import build_given
from tkg.benchmarks.sources import find_source
from tkg.benchmarks.storage import StoredBenchmark
from tkg.errors import HarnessError

DAYS = {"train": (1, 2, 3), "valid": (4,), "test": (5, 6)}
COMMIT = "a" * 40


def events(days, header="", mark="\t"):
    rows = [mark.join(["Mara_Lind", "Make_a_visit", "Norvik", f"2014-01-0{day}"]) for day in days]
    return (header + "\n".join(rows)).encode()


def sizes(source):
    return [len(part) for part in source.timeline().splits.values()]


def test_tlogic(tmp_path):
    files = {f"{split}.txt": events(days) for split, days in DAYS.items()}
    files |= {"entity2id.json": b'{"Mara_Lind": 0, "Norvik": 1}', "ts2id.json": b"{}"}
    source = find_source(written(tmp_path, files))
    assert str(source.read()[0].fact(0)) == "Mara Lind, Make a visit, Norvik (2014-01-01)"
    assert sizes(source) == [3, 1, 2]


def test_splits_that_overlap_in_time_are_not_used(tmp_path):
    files = {"icews_train.txt": events([1, 3, 5, 6]), "icews_test.txt": events([2, 4])}
    timeline = find_source(written(tmp_path, files)).timeline()
    assert "overlap in time" in timeline.notes[0]
    assert str(timeline.begins("test")) == "2014-01-06"


def test_tgb_and_what_was_inferred_is_said_every_time(tmp_path, empty_cache, capsys):
    files = {
        "tkgl-x_edgelist.csv": b"ts,head,tail,relation_type\n1514764800,1,2,0",
        "tkgl-x_static_edgelist.csv": b"head,tail,relation_type\n1,2,0",
    }
    folder = written(tmp_path / "tkgl_x", files)
    assert str(find_source(folder).read()[0].fact(0)) == "1, 0, 2 (2018-01-01)"
    said = capsys.readouterr().err
    assert said.count("Unix times, in seconds") == 1
    find_source(folder)  # a run that finds its benchmark in the cache does no more
    assert capsys.readouterr().err == said


def test_the_parts_of_one_table_are_joined_and_two_tables_are_not(tmp_path):
    files = {"events.2007.tab": events([1]), "events.2008.tab": events([2])}
    assert len(find_source(written(tmp_path, files)).read()[0]) == 2
    with pytest.raises(HarnessError, match="several tables of facts"):
        find_source(written(tmp_path, {"other.tsv": events([3])}))


def test_a_damaged_part_is_not_passed_over(tmp_path):
    with pytest.raises(HarnessError, match=r"train\.txt"):
        find_source(written(tmp_path, {"test.txt": events([2]), "train.txt": b"cut"})).read()


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_a_packed_folder(tmp_path, kind):
    write_data(tmp_path / "data", [{"question": "Who?", "answers": ["Al Gore"]}])
    source = find_source(shutil.make_archive(tmp_path / "sample", kind, tmp_path, "data"))
    assert (source.name, len(source.read()[0]), len(source.questions())) == ("own-sample", 7, 1)


def test_a_saved_hugging_face_data_set(tmp_path):
    def part(days):
        rows = [{"head": "A", "relation": "met", "tail": "B", "date": f"200{n}"} for n in days]
        return datasets.Dataset.from_list(rows).class_encode_column("relation")

    parts = {split.replace("valid", "validation"): part(days) for split, days in DAYS.items()}
    datasets.DatasetDict(parts).save_to_disk(tmp_path)
    source = find_source(str(tmp_path))
    assert (str(source.read()[0].fact(0)), sizes(source)) == ("A, met, B (2001)", [3, 1, 2])


@pytest.fixture
def hub(server, tmp_path, monkeypatch):
    """A stand-in that has the data set someone/icews14."""
    header = "head,relation,tail,date\n"
    files = {f"data/{s}-00000-of-00001.csv": events(days, header, ",") for s, days in DAYS.items()}
    files["qa/test.jsonl"] = json.dumps({"question": "Who?", "answer": "Norvik"}).encode()
    ids = {name: hashlib.sha1(content).hexdigest() for name, content in files.items()}
    listing = [{"type": "file", "path": n, "size": len(c), "oid": ids[n]} for n, c in files.items()]

    def respond(path, headers, request):
        name = path.rpartition(f"{COMMIT}/")[2]
        if "someone/icews14" not in path:
            return 404, {}, {"X-Error-Code": "RepoNotFound"}
        if name in files:
            return 200, files[name], {"X-Repo-Commit": COMMIT, "ETag": ids[name]}
        about = {"id": "x", "sha": COMMIT, "siblings": [{"rfilename": name} for name in files]}
        return 200, listing if "/tree/" in path else about

    server.respond, address = respond, server.url.removesuffix("/v1")
    handler = server._server.RequestHandlerClass
    handler.do_HEAD = handler.do_GET
    monkeypatch.setenv("HF_ENDPOINT", address)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for variable in ("HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN"):
        monkeypatch.delenv(variable, raising=False)
    return server


def test_a_hub_id_is_downloaded_and_then_found_offline(hub, monkeypatch):
    def check(data):
        # The client reads its address when it is imported.
        command = sys.executable, "-m", "tkg", "data", "check", data
        done = subprocess.run(command, capture_output=True, text=True)
        return " ".join((done.stderr if done.returncode else done.stdout).split())

    assert "HARNESS_OFFLINE forbids" in check("someone/icews14")
    monkeypatch.setenv("HARNESS_OFFLINE", "0")
    assert "could not be downloaded" in check("someone/else")
    found = check("someone/icews14")
    for part in ("someone-icews14", "Facts: test from 2014-01-05 2", "Questions: test 1"):
        assert part in found
    monkeypatch.setenv("HARNESS_OFFLINE", "1")
    hub.respond = None
    assert check("hf:someone/icews14") == found
    with pytest.raises(HarnessError, match="Unknown data set"):
        find_source("someone/facts.csv")


def test_an_export_loads_as_it_was(tmp_path):
    questions = [
        {"question": "Who?", "answers": ["Al Gore", "Nobody"]},
        {"question": "When?", "answers": ["2009-10"], "split": "train"},
    ]
    data = write_data(tmp_path / "data", questions, PRESIDENTS + "A|r|B|-0044|?")
    assert not harness("data", "export", data, "--out", tmp_path / "out").error
    before, after = (build_given(find_source(str(tmp_path / name))) for name in ("data", "out"))
    assert (after.graph.fingerprint, after.splits) == (before.graph.fingerprint, before.splits)


def test_an_export_of_facts_keeps_their_keys(tmp_path):
    (tmp_path / "f.csv").write_text("s,sLabel,p,o,oLabel,date\nQ1,Ann,met,Q2,Ann,2001")
    assert not harness("data", "export", tmp_path / "f.csv", "--out", tmp_path / "out").error
    before, after = (find_source(str(tmp_path / name)).read()[0] for name in ("f.csv", "out"))
    assert (after.fingerprint, after.labels) == (before.fingerprint, ["Ann", "Ann"])


def test_an_exported_forecast_keeps_its_splits(tmp_path):
    written(tmp_path / "data", {f"{split}.txt": events(days) for split, days in DAYS.items()})
    assert not harness("data", "export", tmp_path / "data", "--out", tmp_path / "out").error
    assert sizes(find_source(str(tmp_path / "out"))) == [3, 1, 2]


def test_built_questions_load_as_data(tmp_path):
    size = "--set", "benchmark.size=200"
    assert not harness("build", "questions", "--data", "sample", *size, "--out", tmp_path).error
    built, read = StoredBenchmark(tmp_path), build_given(find_source(str(tmp_path)))
    assert read.graph.fingerprint == built.graph.fingerprint
    assert [(e.id, e.text, e.answers, e.slices) for e in read.splits["test"]] == [
        (e.id, e.text, e.answers, e.slices) for e in built.splits["test"]
    ]


def test_a_partial_set_never_has_the_official_name(tmp_path, monkeypatch):
    entry = {"paraphrases": ["When?"], "answers": {1995}, "answer_type": "time", "template": "t"}
    entry |= {"type": "simple_time", "entities": {"Q1"}, "relations": {"P39"}}
    folder = written(tmp_path / "cronquestions", cronquestions([entry]))
    monkeypatch.setenv("HARNESS_DATA", str(tmp_path))
    assert find_source(folder).name == find_source("cronquestions").name == "own-cronquestions"
    assert "30,000 test questions" in find_source("cronquestions").notes[0]
