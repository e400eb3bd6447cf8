import random
from collections import Counter

from tests.support import graph_of
from tkg.benchmarks.downloads import DATA
from tkg.benchmarks.mul2q.practice import practice_questions
from tkg.benchmarks.mul2q.thesaurus import sense_of
from tkg.configs import read_yaml
from tkg.graph.names import normalise

NAMES = [name for key in read_yaml(DATA / "thesaurus.yaml") for name in key.split(", ")]


def test_no_relation_has_two_entries():
    counts = Counter(normalise(name).replace(" ", "") for name in NAMES)
    assert [name for name, count in counts.items() if count > 1] == []


def test_every_entry_asks_about_the_given_name_from_both_sides():
    rng = random.Random(0)
    for name in NAMES:
        for side in ("subject", "object") * 10:
            question = sense_of(name, side).ask("Acme", "first", rng)
            assert (question.count("Acme"), question.count("first")) == (1, 1)


def test_an_inverse_name_swaps_the_sides():
    assert sense_of("Owned_By", "subject") == sense_of("owns", "object")
    assert "own" in sense_of("owns", "subject").does
    assert sense_of("frobnicates", "subject") is None


def test_practice_questions_use_everyday_words_the_right_way_round():
    rows = (f"Paper {n}|editor|Person {n}|{1900 + n}|{1905 + n}" for n in range(30))
    graph = graph_of("\n".join(rows))
    edited = [each for each in practice_questions(graph) if each.text.startswith("Who edited P")]
    assert edited
    assert all(each.text.startswith("Who edited Paper") for each in edited)
    assert all(graph.labels[each.answers[0]].startswith("Person") for each in edited)
