import random
import re
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from tests import oracle
from tests.support import graph_of
from tkg.benchmarks import storage
from tkg.benchmarks.mul2q import builder, sampling
from tkg.benchmarks.mul2q.builder import build_mul2q, pattern_of
from tkg.benchmarks.mul2q.drafts import ignoring_time
from tkg.benchmarks.mul2q.phrases import parse_verb, phrase_book
from tkg.benchmarks.mul2q.questions import build_questions
from tkg.benchmarks.mul2q.recipe import Recipe
from tkg.benchmarks.mul2q.world import question_graph, world_events
from tkg.benchmarks.sources import find_source
from tkg.graph.plans.executor import execute, read_answer
from tkg.graph.plans.plan import Plan
from tkg.graph.times import Open, Time

FROZEN_FINGERPRINT = "c39829047d697243f081"


def everything(splits):
    return [example for part in splits.values() for example in part]


@pytest.fixture(scope="module")
def real(real_data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HARNESS_DATA", str(real_data))
        return build_mul2q(find_source("wikidata12k"), Recipe())


@pytest.fixture(params=["sample_benchmark", "real"])
def built(request):
    return request.getfixturevalue(request.param)


def test_gold_sets_are_the_oracles_whatever_the_unknown_dates(built):
    facts = oracle.facts_of(built.graph)

    def filled(start, end, longest):
        if start is Open.UNKNOWN:
            start = Time(1) if longest or not isinstance(end, Time) else end
        return start, (Open.ONGOING if longest else start) if end is Open.UNKNOWN else end

    examples = random.Random(0).sample(everything(built.splits), 250)
    for longest in (False, True):
        dated = [(*fact[:3], *filled(*fact[3:], longest)) for fact in facts]
        for example in examples:
            assert set(example.answers) == oracle.answers(dated, example.plan), example.text


def test_no_pair_of_facts_is_in_two_splits(built):
    splits_of = defaultdict(set)
    for name, part in built.splits.items():
        for example in part:
            [anchor] = execute(built.graph, example.plan.when.anchor).facts
            for fact in execute(built.graph, example.plan).facts:
                splits_of[frozenset((fact, anchor))].add(name)
    assert max(map(len, splits_of.values())) == 1


def test_questions_are_distinct_and_well_formed(built):
    examples = everything(built.splits)
    assert len({example.plan for example in examples}) == len(examples)
    assert len({example.text for example in examples}) == len(examples)
    for example in examples:
        assert 1 <= len(example.answers) <= 5
        assert re.fullmatch(r"[A-Z][^{}\0]+\?", example.text)
        assert not re.search(r"  | ,|\bthe the\b|\bthey was\b|\bQ\d+\b", example.text)
        assert all(built.graph.labels[entity] in example.text for entity in example.plan.entities)


def test_decisive_means_that_ignoring_time_admits_a_wrong_answer(built):
    for example in built.splits["valid"]:
        facts = ignoring_time(built.graph, example.plan)
        admitted = {read_answer(built.graph, fact, example.plan.answer) for fact in facts}
        is_decisive = bool(admitted - set(example.answers) - set(Open))
        assert is_decisive == (example.slices["time"] == "decisive"), example.text


def test_a_fifth_of_the_wordings_stay_out_of_training(built):
    assert {example.slices["wording"] for example in built.splits["train"]} == {"seen"}
    held_out = built.splits["valid"] + built.splits["test"]
    unseen = sum(example.slices["wording"] == "unseen" for example in held_out)
    assert 0.15 < unseen / len(held_out) < 0.27
    assert not any("put forward for" in example.text for example in built.splits["train"])


def test_the_real_benchmark_has_the_stated_mix(real):
    examples = everything(real.splits)
    count = len(examples)
    assert count >= 20_000
    for name in ("test", "valid"):
        assert len(real.splits[name]) == pytest.approx(count / 10, abs=3)
    joins = Counter(example.slices["join"] for example in examples)
    assert {join: n / count for join, n in joins.items()} == pytest.approx(
        {"subject": 0.45, "object": 0.40, "time": 0.15}, abs=0.001
    )
    multi = Counter(e.slices["join"] for e in examples if e.slices.get("relations") == "multi")
    assert multi["subject"] >= joins["subject"] / 2
    assert multi["object"] >= joins["object"] / 2
    assert 0.05 < sum(example.slices["hops"] == "3" for example in examples) / count < 0.1
    assert max(Counter(map(pattern_of, examples)).values()) <= count / 10


def test_common_patterns_have_ten_wordings(real):
    wordings = defaultdict(list)
    for example in everything(real.splits):
        text = example.text
        for entity in example.plan.entities:
            text = text.replace(real.graph.labels[entity], "X")
        wordings[example.template].append(text)
    assert min(len(set(texts)) for texts in wordings.values() if len(texts) >= 30) >= 10


def test_the_real_benchmark_is_frozen(real, tmp_path):
    storage.save(real, tmp_path)
    assert storage.StoredBenchmark(tmp_path).card.fingerprint == FROZEN_FINGERPRINT


def test_the_seed_decides_the_questions(sample_benchmark):
    graph = sample_benchmark.graph
    one, same, other = (build_questions(graph, Recipe(size=200, seed=s)) for s in (1, 1, 2))
    assert one == same != other


@pytest.mark.parametrize("hops", [2, 3, 4])
def test_each_hop_is_one_more_lookup(sample_benchmark, hops):
    graph = sample_benchmark.graph
    examples = everything(build_questions(graph, Recipe(size=30, hops={hops: 1})))
    assert len(examples) > 15
    facts = oracle.facts_of(graph)
    for example in examples:
        assert len(set(example.plan.walk())) == hops == int(example.slices["hops"])
        assert set(example.answers) == oracle.answers(facts, example.plan)


def test_unknown_relations_get_generic_wordings():
    rows = [
        f"Ship {i}|{relation}|Port {(i + n) % 7}|{1950 + 3 * n}|{1951 + 3 * n + i % 2}"
        for i in range(9)
        for relation in ("moored_at", "built {for} [x]")
        for n in range(4)
    ]
    graph = question_graph(graph_of("\n".join(rows)))
    examples = everything(build_questions(graph, Recipe(size=200)))
    assert len(examples) > 100
    assert all(re.search(r'"(moored at|built {for} \(x\))"', e.text) for e in examples)
    assert all(isinstance(e.plan.when.anchor, Plan) for e in examples)


def test_inverse_and_symmetric_facts_are_stated_the_way_that_they_are_asked():
    graph = question_graph(graph_of("Prize|winner|Ann|2000|2000\n Ann|spouse|Bo|1990|"))
    facts = {graph.fact(i)[:3] for i in range(len(graph)) if graph.subject[i] != graph.object[i]}
    assert facts == {
        ("Ann", "award received", "Prize"),
        ("Ann", "spouse", "Bo"),
        ("Bo", "spouse", "Ann"),
    }


def test_verbs_inflect():
    forms = [
        parse_verb(phrase) for phrase in ("study at", "play for", "serve [as|in]", "win", "lie in")
    ]
    assert [verb.past() for verb in forms] == ["studied", "played", "served", "won", "lay"]
    assert [verb.participle() for verb in forms] == [
        "studying",
        "playing",
        "serving",
        "winning",
        "lying",
    ]
    for phrases in phrase_book().relations.values():
        assert phrases.moment != bool(phrases.starts and phrases.ends)


def test_the_shipped_data_is_large_enough():
    assert len(find_source("sample").read()[0]) >= 1_000
    assert len(world_events()) >= 100
    for name, event in world_events().items():
        assert name in event.phrase
        assert event.start.first <= event.end.last


def test_a_stored_benchmark_is_a_dataset_dict_and_loses_nothing(sample_benchmark, tmp_path):
    import datasets

    storage.save(sample_benchmark, tmp_path)
    stored = storage.StoredBenchmark(tmp_path)
    assert stored.graph.fingerprint == sample_benchmark.graph.fingerprint
    assert stored.splits == sample_benchmark.splits
    first = datasets.load_from_disk(tmp_path / "questions")["test"][0]
    assert first["question"] == sample_benchmark.splits["test"][0].text


@pytest.mark.parametrize(("language", "ending"), [("fr", " ?"), ("zh", "\uff1f")])
def test_another_language_asks_the_same_plans_by_its_own_names(language, ending):
    names = {"Lionel Messi": "梅西", "Real Madrid": "同名", "Juventus": "同名"}
    source = replace(find_source("sample"), labels={language: lambda: names})
    english, other = (build_mul2q(source, Recipe(size=600, language=c)) for c in ("en", language))
    assert {"梅西", "Real Madrid", "Juventus"} <= set(other.graph.labels)
    for split, part in other.splits.items():
        assert [(e.plan, e.answers) for e in part] == [
            (e.plan, e.answers) for e in english.splits[split]
        ]
    for example in everything(other.splits):
        assert example.text.endswith(ending)
        assert not re.search(r"[{}\0]|  |\b(de|à) le\b", example.text)
        spotted = {e for match in other.graph.names.matches(example.text) for e in match.entities}
        assert spotted >= set(example.plan.entities), example.text
    assert {e.slices["wording"] for e in other.splits["train"]} == {"seen"}


def test_shards_and_the_choice_of_promising_seeds_keep_every_rule(monkeypatch, sample_benchmark):
    monkeypatch.setattr(builder, "SHARD_SIZE", 400)
    built = build_mul2q(find_source("sample"), Recipe(size=800))
    assert len({example.id for example in everything(built.splits)}) > 700
    monkeypatch.setattr(sampling, "_MANY_PATTERNS", 0)
    choosy = replace(built, splits=build_questions(sample_benchmark.graph, Recipe(size=800)))
    assert len({example.template.rpartition(" | ")[2] for example in choosy.splits["train"]}) == 10
    for each in (built, choosy):
        test_no_pair_of_facts_is_in_two_splits(each)
        test_questions_are_distinct_and_well_formed(each)
        test_gold_sets_are_the_oracles_whatever_the_unknown_dates(each)
