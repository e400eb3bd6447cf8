import io
import json
import os
import pickle
import zipfile

import pytest

from tkg.benchmarks import layouts
from tkg.benchmarks.given import build_given
from tkg.benchmarks.sources import find_source
from tkg.errors import DataUnavailableError, HarnessError
from tkg.graph.times import Time

QUESTION = {
    "quid": 7,
    "question": "When did Tony visit Peru?",
    "answers": ["2005-02"],
    "answer_type": "time",
    "time_level": None,
    "qtype": "equal",
    "qlabel": "Single",
}
MULTITQ = {
    "kg/full.txt": '"A._""Tony""\u00a0Windsor"\tMake_a_visit\tPeru\t2005-02-03\r\n'.encode(),
    **{f"questions/{s}.json": json.dumps([QUESTION]).encode() for s in ("train", "dev", "test")},
}


def cronquestions(entries):
    facts = "Q1\tP39\tQ2\t1990\t1995\nQ3\tP793\tQ1190554\t1939\t1945\nQ1\tP39\tQ3\t2000\t1999\n"
    return {
        "kg/full.txt": facts.encode(),
        "kg/wd_id2entity_text.txt": b"Q1\tAnn\nQ2\t1995\nQ3\t\n",
        "kg/wd_id2relation_text.txt": b"P39\tposition held\n",
        **{f"questions/{s}.pickle": pickle.dumps(entries, 2) for s in ("train", "valid", "test")},
    }


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return str(folder)


def test_multitq(tmp_path):
    source = find_source(written(tmp_path / "multitq", MULTITQ))
    benchmark = build_given(source)
    assert source.name == "own-multitq"  # a folder never passes for the official copy
    assert str(benchmark.graph.fact(0)) == 'A. "Tony" Windsor, Make a visit, Peru (2005-02-03)'
    [example] = benchmark.splits["valid"]
    assert example.answers == (Time(2005, 2),)
    assert example.slices == {"answer": "time", "complexity": "single", "type": "equal"}


@pytest.mark.parametrize(
    ("kind", "text", "more", "level"),
    [
        ("equal", "When did Tony visit Peru?", {}, "day"),
        ("equal_multi", "Who visited Peru on the same day as Tony?", {}, "day"),
        ("before_after", "Who visited Peru before 3 May 2006?", {}, "day"),
        ("before_after", "Who visited Peru after May 3, 06?", {}, "day"),
        ("before_after", "Who visited Peru before Tony?", {}, None),
        ("before_after", "Who visited Peru before Theresa May and the 101st Division?", {}, None),
        ("before_after", "Who visited Peru before then?", {"time": ["2006"]}, "day"),
        ("before_after", "Who visited Peru before Expo 2010?", {"time": []}, None),
        ("first_last", "On which day did Tony first visit Peru?", {}, None),
        ("after_first", "Who first visited Peru after 3 May 2006?", {}, None),
        ("before_last", "Who last visited Peru before Tony?", {}, None),
    ],
)
def test_multitq_levels_cover_the_officially_counted_questions(tmp_path, kind, text, more, level):
    entry = QUESTION | {"qtype": kind, "question": text, "time_level": "day"} | more
    written(tmp_path, MULTITQ | {"questions/test.json": json.dumps([entry]).encode()})
    assert find_source(str(tmp_path)).questions()[-1].slices.get("level") == level


def test_cronquestions(tmp_path):
    entry = {"paraphrases": ["When?"], "answers": {1995}, "answer_type": "time", "template": "t"}
    entry |= {"type": "simple_time", "entities": {"Q1"}, "relations": {"P39"}}
    written(tmp_path / "data" / "wikidata_big", cronquestions([entry]))
    benchmark = build_given(find_source(str(tmp_path)))
    facts = [str(benchmark.graph.fact(i)) for i in range(len(benchmark.graph))]
    assert facts == ["Q3, took place (1939 to 1945)", "Ann, position held, 1995 (1990 to 1995)"]
    assert "1 facts with reversed intervals" in benchmark.notes[0]
    [example] = benchmark.splits["test"]
    assert example.answers == (Time(1995),)  # and not the entity of that name
    assert (example.links.entities, example.links.asked) == ((0,), (0,))


def test_a_pickle_that_names_a_function_is_refused(tmp_path):
    with pytest.raises(HarnessError, match=r"asks to run \w+\.getcwd"):
        build_given(find_source(written(tmp_path, cronquestions([os.getcwd]))))


def test_missing_official_sets_say_what_to_get_and_where_to_put_it(empty_cache):
    with pytest.raises(DataUnavailableError, match=r"data_v2\.zip.*unpack it in .*cronquestions"):
        find_source("cronquestions")
    with pytest.raises(DataUnavailableError, match=r"HARNESS_OFFLINE.*Dataset\.zip"):
        find_source("multitq")


def test_multitq_downloads_itself_and_its_size_is_checked(server, empty_cache, monkeypatch):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in MULTITQ.items():
            packed.writestr(f"MultiTQ/{name}", content)
    server.respond = lambda *request: (200, archive.getvalue())
    monkeypatch.setattr(layouts, "MULTITQ_URL", f"{server.url}/Dataset.zip")
    monkeypatch.setenv("HARNESS_OFFLINE", "0")
    source = find_source("multitq")
    assert len(source.read()[0]) == 1
    with pytest.raises(HarnessError, match="54,584 test questions, and this copy has 1"):
        build_given(source)


@pytest.mark.parametrize(
    ("folder", "sizes"),
    [("multitq-part", [25_355, 5_100, 8_898]), ("cronquestions-part", [27_064, 673, 2_013])],
)
def test_the_real_layouts(real_data, folder, sizes):
    splits = build_given(find_source(str(real_data / folder))).splits
    assert [len(part) for part in splits.values()] == sizes
    assert not any(example.outside_answers for example in splits["valid"])
