import re

from tests.support import PRESIDENTS, graph_of, harness, records_of, rows_of, write_data
from tkg.benchmarks.disguise import Cipher, disguised
from tkg.benchmarks.storage import StoredBenchmark, save
from tkg.graph.names import normalise
from tkg.graph.plans.executor import execute


def test_plans_give_the_same_answers_and_names_still_match(sample_benchmark, tmp_path):
    save(sample_benchmark, tmp_path)
    hidden = disguised(StoredBenchmark(tmp_path))
    graph, test = hidden.graph, hidden.splits["test"]
    assert len(test) > 0.95 * len(sample_benchmark.splits["test"])
    for example in test:
        assert set(execute(graph, example.plan).answers) == set(example.answers)
        assert all(
            normalise(graph.labels[e]) in normalise(example.text) for e in example.plan.entities
        )
    everything = " ".join([*graph.labels, *(example.text for example in test)])
    assert not re.search(r"(?i)\b(obama|messi|nobel|france|19\d\d|20[012]\d)\b", everything)


def test_partial_names_and_dates_stay_consistent():
    questions = [
        "Did Obama see the president of Iraq?",
        "Who was president in iraq?",
        "Is Iraq big?",
    ]
    cipher = Cipher(graph_of(PRESIDENTS + "President (Iraq)|met|Al Gore|2001|2001"), questions)
    obama, iraq = cipher.apply("Barack Obama").split()[1], cipher.apply("Iraq")
    assert cipher.apply("President (Iraq)") == f"President ({iraq})"
    assert cipher.apply("Obama's visit to iraq on 29 February 2004, in the 21st century") == (
        f"{obama}'s visit to {iraq.lower()} on 29 February 2404, in the 25th century"
    )
    assert not cipher.covers("Who is the Iraqi president?")


def test_a_disguised_run_has_its_own_name_and_hides_the_prompt(server, tmp_path):
    question = {"question": "Whom did Barack Obama marry in 1992?", "answers": ["Michelle Obama"]}
    data = write_data(tmp_path / "own", [question, question | {"split": "train"}])
    options = (
        "--data",
        data,
        "--llm",
        server.url,
        "--set",
        "disguise=true",
        "--out",
        tmp_path / "run",
    )
    assert not harness("run", "--suite", "qa", "--systems", "llm-zero", *options).error
    assert rows_of(tmp_path / "run")[0]["benchmark"] == "own-disguised"
    [record] = records_of(tmp_path / "run", "llm-zero")
    assert "2392" in record["prompt"] and "Obama" not in record["prompt"] + record["gold"][0]
