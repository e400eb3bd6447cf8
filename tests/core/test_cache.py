import pytest

from tkg.core.cache import cached_folder


def test_an_interrupted_build_leaves_nothing_to_reuse(empty_cache):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached_folder("things", "key", interrupted)
    folder = cached_folder("things", "key", lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.glob("[!.]*")] == ["whole"]
    assert cached_folder("things", "key", interrupted) == folder


def test_a_cut_off_file_is_built_again_and_a_users_folder_is_left(empty_cache):
    def build(folder):
        (folder / "weights").write_text("whole")

    (cached_folder("models", "key", build) / "weights").write_text("who")
    assert (cached_folder("models", "key", build) / "weights").read_text() == "whole"
    (empty_cache / "models" / "own").mkdir()
    assert not list(cached_folder("models", "own", build).iterdir())
