import pytest

from tkg.core.cache import cached_folder


def test_an_interrupted_build_leaves_nothing_to_reuse(empty_cache):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached_folder("things", "key", interrupted)
    folder = cached_folder("things", "key", lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.iterdir()] == ["whole"]
    assert cached_folder("things", "key", interrupted) == folder
