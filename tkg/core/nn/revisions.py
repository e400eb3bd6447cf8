"""Which version of a pretrained model a name stands for."""

from pathlib import Path

from tkg.core.cache import digest
from tkg.core.nn.pretrained import local_file

_CONFIG = "config.json"


def revision(name: str) -> str:
    """The hub's commit that the model cache holds, or the state of a folder's files."""
    if Path(name).is_dir():
        files = ((path.name, path.stat()) for path in sorted(Path(name).iterdir()))
        return digest([(file, state.st_size, state.st_mtime_ns) for file, state in files])
    if path := local_file(name, _CONFIG):
        return path.parent.name
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, _CONFIG)).parent.name
    except Exception:  # whatever is wrong, loading the model says so
        return ""
