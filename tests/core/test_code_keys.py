"""A cache key holds all that decides a result, and nothing else."""

from dataclasses import replace
from importlib import invalidate_caches
from pathlib import Path

import pytest

import tkg
from tests.support import PRESIDENTS, graph_of
from tkg.core import code_keys, ranks, registry
from tkg.core.examples import Example, Links
from tkg.core.nn import revisions
from tkg.harness.run.models import system_key
from tkg.harness.run.request import entry_for
from tkg.retrievers import linker
from tkg.retrievers.settings import RetrievalSettings

ROOT = Path(tkg.__file__).parent


@pytest.fixture(autouse=True)
def forget():
    def forget():
        invalidate_caches()
        for name in ("code_digest", "_spec", "_imports", "_content"):
            getattr(getattr(code_keys, name), "cache_clear", list)()

    forget()
    yield forget
    forget()


def changed_by(forget, change):
    before = {name: spec.code_digest() for name, spec in registry.systems().items()}
    change()
    forget()
    return {name for name, spec in registry.systems().items() if spec.code_digest() != before[name]}


@pytest.mark.parametrize(
    ("file", "affected", "spared"),
    [
        ("prompts/qa_rag.txt", {"llm-rag"}, {"ranker", "planner", "patkgqa"}),
        ("baselines/forecast/history.py", {"ranker", "imr"}, {"planner", "llm-zero"}),
        ("baselines/qa/planner/paraphrases.yaml", {"planner"}, {"tempoqr", "ranker"}),
        ("baselines/qa/patkgqa/plus.py", {"patkgqa-plus"}, {"patkgqa", "tempoqr"}),
    ],
)
def test_a_file_counts_for_the_systems_that_use_it(file, affected, spared, forget, monkeypatch):
    content = code_keys._content

    def edit():
        monkeypatch.setattr(code_keys, "_content", lambda p, *s: p == ROOT / file or content(p, *s))

    found = changed_by(forget, edit)
    assert affected <= found and spared.isdisjoint(found)


def test_so_does_a_librarys_version(forget, monkeypatch):
    def upgraded(name):
        return changed_by(forget, lambda: monkeypatch.setitem(code_keys._installed(), name, "99"))

    found = upgraded("torch")
    assert {"ranker", "patkgqa", "planner"} <= found and "recurrency" not in found
    assert upgraded("rich") == set()


@pytest.mark.parametrize("file", ["beside.py", "kit/inner.py", "kit/weights.json", "prompt.txt"])
def test_a_plugins_key_has_what_it_imports_and_reads(file, forget, tmp_path, monkeypatch):
    (tmp_path / "kit").mkdir()
    for name in ("beside.py", "kit/inner.py", "kit/weights.json", "prompt.txt", "unused.py"):
        (tmp_path / name).write_text("")
    (tmp_path / "kit" / "__init__.py").write_text("from . import inner")
    (tmp_path / "mine.py").write_text('import beside as b, kit\nPROMPT = "prompt.txt"')
    monkeypatch.syspath_prepend(tmp_path)

    def key_after_editing(name):
        (tmp_path / name).write_text("1")
        forget()
        return code_keys.code_digest("mine")

    assert (
        code_keys.code_digest("mine") == key_after_editing("unused.py") != key_after_editing(file)
    )


def test_a_plugin_that_is_edited_while_it_is_loaded_gets_no_earlier_key(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text("")
    spec = registry.SystemSpec(summary="", implementation="mine:System")
    assert (first := spec.code_digest()) == spec.code_digest()
    (tmp_path / "mine.py").write_text("changed = True")
    assert len({first, spec.code_digest(), spec.code_digest()}) == 3


def test_a_compiled_loop_is_filed_under_the_key_of_all_that_it_can_call():
    assert ranks.above_and_level.__qualname__.endswith(code_keys.code_digest(ranks.__name__))


def test_another_revision_of_a_pretrained_model_is_another_system(monkeypatch):
    entry, keys = entry_for("tempoqr", "qa", "quick", {}), set()
    for commit in "ab":
        monkeypatch.setattr(revisions, "local_file", lambda _, file, c=commit: Path(c, file))
        keys.add(system_key(entry))
    assert len(keys) == 2


def test_the_linker_is_fitted_again_for_other_gold_links(monkeypatch):
    keys = set()
    monkeypatch.setattr(linker, "cached_folder", lambda _, key, build: keys.add(key) or Path())
    example = Example("1", "Who?", (0,))
    for links in (Links((1,)), Links((2,))):
        fresh = linker.Linker(RetrievalSettings(), graph_of(PRESIDENTS))
        fresh.fit([replace(example, given_links=links)])
    assert len(keys) == 2
