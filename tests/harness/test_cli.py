import subprocess
import sys

import pytest

from tests.support import harness
from tkg.harness.run.overrides import parse_assignments
from tkg.harness.run.request import Request, plan_run


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--suite mul2", "Did you mean 'mul2q'?"),
        ("--suite missing.yaml", "Cannot read missing.yaml"),
        ("--suite qa", "needs --data"),
        ("--suite qa --data sample", "has no questions"),
        ("--suite mul2q --systems patkqa", "Did you mean 'patkgqa'?"),
        ("--suite mul2q --data wikidata12k", "HARNESS_OFFLINE forbids"),  # named: no fallback
        ("--suite mul2q --data nowhere.csv", "There is no file or folder"),
        ("--suite mul2q --seeds one", "--seeds takes whole numbers"),
        ("--suite mul2q --set epochs", "KEY=VALUE"),
        ("--suite mul2q --set linkng=gold", "Did you mean 'linking'?"),
        ("--suite mul2q --set schedule.epoch=1", "schedule.epoch: no such setting"),
        ("--suite mul2q --set patkgqa.layers=0", "layers: Input should be greater than 0"),
        ("--suite mul2q --data a --data b", "--data is given 2 times"),
        ("--suite mul2q --llm http://127.0.0.1:1 --model a --model=b", "--model is given 2 times"),
        ("--suite mul2q --set layers=1 --set layers=2", "two different values"),
        ("--suite mul2q --llm llama", "Unknown LLM"),
        ("--suite mul2q --systems patkgqa --llm smollm2-360m", "--llm has no effect"),
    ],
)
def test_bad_input_gets_one_clear_message(arguments, message):
    assert message in harness("run", *arguments.split()).error


def test_a_systems_own_setting_wins_and_nested_defaults_survive():
    settings = parse_assignments(["patkgqa.schedule.epochs=7", "schedule.epochs=2", "linking=gold"])
    plan = plan_run(Request("mul2q", ["tempoqr", "patkgqa"], profile="full", settings=settings))
    assert [entry.settings.schedule.epochs for entry in plan.entries] == [2, 7]
    assert [entry.settings.schedule.batch_size for entry in plan.entries] == [20, 20]
    assert [entry.variant for entry in plan.entries] == ["linking=gold"] * 2


def test_every_command_refuses_a_repeated_option_and_a_suite_a_repeated_key(tmp_path):
    for command in (
        "ask q",
        "forecast a b --at 1",
        "chat",
        "audit",
        "data check",
        "build questions",
    ):
        assert "given 2 times" in harness(*command.split(), "--data", "a", "--data", "b").error
    (tmp_path / "own.yaml").write_text("extends: qa\ndata: a\ndata: b")
    assert "'data' is given twice" in harness("run", "--suite", tmp_path / "own.yaml").error


def test_ls(capsys):
    harness("ls")
    listed = capsys.readouterr().out
    assert all(name in listed for name in ("mul2q", "patkgqa", "wikidata12k", "llama-2-13b"))


def test_help_imports_no_large_library():
    code = "import sys, tkg.harness.cli; print({'torch', 'numpy', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
