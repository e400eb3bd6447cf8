import hashlib
import json

import pytest

from tkg.benchmarks.downloads import PinnedFile, obtain, pinned_files
from tkg.benchmarks.sources import find_source
from tkg.errors import DataUnavailableError, HarnessError


@pytest.fixture
def file(server, empty_cache, monkeypatch):
    """A pinned file whose content is the stub server's list of models."""
    monkeypatch.setenv("HARNESS_OFFLINE", "0")
    content = json.dumps(server.respond("/v1/models", {}, None)[1]).encode()
    checksum = hashlib.sha256(content).hexdigest()
    return PinnedFile("set/file", len(content), checksum, f"{server.url}/models")


def test_a_download_is_kept_and_a_cut_off_copy_is_replaced(file, monkeypatch):
    path = obtain(file)
    whole = path.read_bytes()
    path.write_bytes(whole[:10])
    assert obtain(file).read_bytes() == whole
    monkeypatch.setenv("HARNESS_OFFLINE", "1")
    assert obtain(file) == path


def test_a_download_with_other_content_is_refused(file, server, empty_cache):
    server.models = []
    with pytest.raises(DataUnavailableError, match="wrong checksum"):
        obtain(file)
    assert not (empty_cache / "downloads" / file.name).exists()


def test_offline_never_downloads(file, monkeypatch):
    monkeypatch.setenv("HARNESS_OFFLINE", "1")
    with pytest.raises(DataUnavailableError, match="HARNESS_OFFLINE"):
        obtain(file)


def test_a_damaged_local_copy_is_an_error_and_no_reason_to_fall_back(file, tmp_path, monkeypatch):
    (tmp_path / "set").mkdir()
    (tmp_path / file.name).write_text("cut")
    monkeypatch.setenv("HARNESS_DATA", str(tmp_path))
    with pytest.raises(HarnessError, match="differs from the published file") as caught:
        obtain(file)
    assert not isinstance(caught.value, DataUnavailableError)


def test_wikidata12k(real_data, monkeypatch):
    monkeypatch.setenv("HARNESS_DATA", str(real_data))
    assert all(file.is_at(real_data / file.name) for file in pinned_files("wikidata12k"))
    graph, set_aside = find_source("wikidata12k").read()
    assert (len(graph) + sum(set_aside), set_aside.reversed, len(graph.relations)) == (
        40_621,
        10,
        24,
    )
    assert graph.labels[graph.entity_ids["Q202735"]] == "Billy Bob Thornton"
