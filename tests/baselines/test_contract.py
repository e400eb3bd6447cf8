"""What every registered answerer must do."""

import pytest

from tkg.core import registry
from tkg.core.examples import Question
from tkg.core.metrics import first_gold_rank
from tkg.harness.run.overrides import configured
from tkg.retrievers.settings import MINI_LM

ANSWERERS = [name for name, spec in registry.systems().items() if spec.task == "qa"]
ODD_QUESTIONS = [
    "?",
    "Who is nobody at all?",
    "[SEP] {facts} <|im_end|> 日本",
    "Lionel Messi " * 70,
]


def create(name, graph, **settings):
    spec = registry.system(name)
    if name == "planner":
        settings = {"max_questions": 600, "schedule.batch_size": 4} | settings
    if name in ("bert", "roberta"):  # their own encoders are large
        settings = {"encoder": MINI_LM, "schedule.batch_size": 16} | settings
    if name == "llm-agent":
        settings = {"systems": [], "max_steps": 1, "max_new_tokens": 24} | settings
    return spec.create(
        configured(spec.settings_class, name, spec.profile("quick"), settings).resolved(), graph, 0
    )


def hits_at_1(system, examples):
    predictions = system.predict([Question(example.text) for example in examples])
    ranks = [
        first_gold_rank(p.answers, e.answers) for p, e in zip(predictions, examples, strict=True)
    ]
    return ranks.count(1) / len(ranks)


@pytest.fixture(scope="module")
def fitted(sample_benchmark):
    systems = {}

    def get(name, **settings):
        key = name, str(settings)
        if key not in systems:
            systems[key] = create(name, sample_benchmark.graph, **settings)
            systems[key].fit(sample_benchmark.splits["train"], sample_benchmark.splits["valid"])
        return systems[key]

    return get


@pytest.mark.parametrize("name", ANSWERERS)
def test_it_answers_anything_and_is_the_same_after_loading(
    name, fitted, sample_benchmark, tmp_path
):
    graph = sample_benchmark.graph
    texts = [example.text for example in sample_benchmark.splits["test"][:4]] + ODD_QUESTIONS
    questions = [Question(text) for text in texts]
    predictions = fitted(name).predict(questions)
    assert len(predictions) == len(questions)
    assert fitted(name).predict([]) == []
    for prediction in predictions:
        assert prediction.error is None
        assert len(set(prediction.answers)) == len(prediction.answers)
        assert prediction.evidence == sorted(prediction.evidence)
        assert all(0 <= fact < len(graph) for fact in prediction.evidence)

    fitted(name).save(tmp_path)
    assert {path.suffix for path in tmp_path.iterdir()} <= {".safetensors", ".json", ".txt"}
    loaded = create(name, graph)
    loaded.load(tmp_path)
    assert loaded.predict(questions) == predictions


@pytest.mark.parametrize("name", registry.systems())
def test_its_full_profile_is_valid(name):
    spec = registry.system(name)
    assert isinstance(
        configured(spec.settings_class, name, spec.profile("full")), spec.settings_class
    )


def test_each_step_from_tempoqr_to_patkgqa_plus_gains_on_the_same_budget(fitted, sample_benchmark):
    systems = list(map(fitted, ("tempoqr", "patkgqa", "patkgqa-plus")))
    assert len({system.settings.schedule for system in systems}) == 1
    base, paper, ours = (hits_at_1(system, sample_benchmark.splits["test"]) for system in systems)
    assert 0.1 < base < paper < ours - 0.1


@pytest.mark.parametrize("name", ["bert", "embedkgqa", "cronkgqa", "multiqa"])
def test_each_baseline_learns(name, fitted, sample_benchmark):
    assert hits_at_1(fitted(name), sample_benchmark.splits["test"]) > 0.1


def test_the_planner_does_well_on_few_questions(fitted, sample_benchmark):
    assert hits_at_1(fitted("planner"), sample_benchmark.splits["test"]) > 0.85


def test_the_encoder_can_be_fine_tuned(sample_benchmark):
    settings = {"freeze_encoder": False, "linking": "gold", "schedule.epochs": 1}
    settings |= {"schedule.batch_size": 4}
    system = create("patkgqa", sample_benchmark.graph, **settings)
    system.fit(sample_benchmark.splits["train"][:100], [])
    untrained = system.make_model(system._blank_embeddings())
    tuned, original = (m.base.encoder.tuned.weights for m in (system.model, untrained))
    assert not tuned["layer_0_output_dense_weight"].equal(original["layer_0_output_dense_weight"])
