import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.stub_server import StubServer

os.environ["HARNESS_OFFLINE"] = os.environ["HF_DATASETS_OFFLINE"] = "1"
for variable in ("HARNESS_LLM_KEY", "OPENAI_API_KEY"):
    os.environ.pop(variable, None)

IS_WORKER = "PYTEST_XDIST_WORKER" in os.environ
if IS_WORKER:
    os.environ["OMP_NUM_THREADS"] = "1"  # each of the two workers has one core

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Tests that want the real data ask for it; no other test may find it by accident.
# Workers inherit this environment, so it is handed on under another name.
if folder := os.environ.pop("HARNESS_DATA", None):
    os.environ["HARNESS_TEST_DATA"] = str(Path(folder).resolve())
REAL_DATA = os.environ.get("HARNESS_TEST_DATA")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests need the same models, so they go to the same worker."""
    for item in items:
        # The harness's files share little, and would keep one worker busy alone at the end.
        folder = item.path.parent.name
        item.add_marker(pytest.mark.xdist_group(item.path.stem if folder == "harness" else folder))


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """One cache for the session, so that tests share what they build and train."""
    own = tmp_path_factory.getbasetemp()
    os.environ["HARNESS_CACHE"] = str((own.parent if IS_WORKER else own) / "cache")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def real_data():
    if not REAL_DATA:
        pytest.skip("HARNESS_DATA is not set")
    return Path(REAL_DATA)


@pytest.fixture(scope="session")
def sample_benchmark():
    from tkg.benchmarks.mul2q.builder import build_mul2q
    from tkg.benchmarks.mul2q.recipe import Recipe
    from tkg.benchmarks.sources import find_source

    return build_mul2q(find_source("sample"), Recipe(size=2_000))


@pytest.fixture
def server():
    with StubServer() as stub:
        yield stub
