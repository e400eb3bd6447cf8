import json
from itertools import pairwise

import pytest

from tests.support import harness, rows_of
from tkg.configs import shipped
from tkg.core import registry
from tkg.core.examples import Prediction
from tkg.harness.run.request import Request, plan_run


class Recorder:
    """Answers with its seed, and notes what it was given."""

    fits = []  # noqa: RUF012

    def __init__(self, settings, graph, seed):
        self.seed = seed

    def fit(self, train, valid):
        self.fits.append((self.seed, {example.id for example in train}, len(valid)))

    def predict(self, questions):
        return [Prediction([self.seed]) for _ in questions]

    def save(self, folder):
        pass

    def load(self, folder):
        pass


@pytest.fixture
def run(monkeypatch, tmp_path):
    spec = registry.SystemSpec(summary="", implementation=f"{__name__}:Recorder")
    monkeypatch.setitem(registry.systems(), "recorder", spec)

    def run(suite):
        options = "--data", "sample", "--systems", "recorder", "--set", "benchmark.size=200"
        assert harness("run", "--suite", suite, *options, "--out", tmp_path).error is None
        assert "<svg" in (tmp_path / "plots" / "study.svg").read_text()
        return tmp_path

    return run


@pytest.mark.parametrize("profile", ["quick", "full"])
@pytest.mark.parametrize("suite", shipped("suites"))
def test_every_suite_is_valid(suite, profile):
    assert plan_run(Request(suite, profile=profile)).entries


def test_fractions_are_nested_differ_by_seed_and_cut_validation_too(run):
    out = run("mul2q-scarcity")
    by_seed = [[fit[1:] for fit in Recorder.fits if fit[0] == seed] for seed in range(3)]
    for fits in by_seed:
        (least, few), *_, (whole, many) = fits
        assert all(one < other for (one, _), (other, _) in pairwise(fits))
        assert (len(least), few) == (-(-len(whole) // 100), -(-many // 100))
    assert by_seed[0][0] != by_seed[1][0]
    assert "sd" in rows_of(out, system="recorder", variant="1%", seed=None, slice="all")[0]


def test_each_language_is_its_own_benchmark_and_is_not_paired_with_another(run, capsys):
    out = run("mul2q-languages")
    rows = rows_of(out, system="recorder", slice="all")
    names = [row["benchmark"].removeprefix("mul2q-sample") for row in rows]
    assert names == ["-custom", "-fr-custom", "-zh-custom"]
    tests = json.loads((out / "results.json").read_text())["comparisons"]
    assert len(tests) == 3 * 3
    assert all(test["better"].split(", ")[1] == test["worse"].split(", ")[1] for test in tests)
    capsys.readouterr()
    assert harness("report", out, "--format", "markdown").error is None
    assert "| System | English | French | Chinese |" in capsys.readouterr().out


def test_the_hop_study_has_every_length(run):
    rows = rows_of(run("mul2q-hops"), system="recorder")
    sizes = {row["slice"]: row["n"] for row in rows}
    assert min(sizes[f"hops={hops}"] for hops in (2, 3, 4)) > 5


def test_any_change_to_the_hop_studys_recipe_renames_it():
    def suffix(settings):
        return plan_run(
            Request("mul2q-hops", ["planner"], settings=settings)
        ).settings.benchmark.suffix

    assert suffix({}) == "-hops"
    assert suffix({"benchmark.seed": 1}) == suffix({"benchmark.size": 9}) == "-hops-custom"


def test_a_users_setting_wins_over_the_suites_setting_for_one_system():
    def limit_with(settings):
        [entry] = plan_run(Request("mul2q", ["planner"], settings=settings)).entries
        return entry.settings.max_questions

    assert limit_with({}) == 10_000
    assert limit_with({"max_questions": 7}) == 7
    assert limit_with({"planner.max_questions": 5, "max_questions": 7}) == 5
