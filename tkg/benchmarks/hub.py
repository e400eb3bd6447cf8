"""A data set on the Hugging Face Hub, as a local folder."""

import re
from pathlib import Path

from tkg.benchmarks.downloads import is_offline
from tkg.errors import DataUnavailableError
from tkg.graph.read.cells import SUFFIXES

_ID = re.compile(r"(hf://datasets/|hf:)?(\w[\w.-]*/[\w.-]+(?:@[\w.-]+)?((?:/\w[\w.-]*)*))/?")


def hub_id(data: str) -> str | None:
    """`owner/name[@revision][/folder]`. Without `hf:`, not what is likelier a mistyped path."""
    if not (match := _ID.fullmatch(data)):
        return None
    path = Path(data)
    is_path = match[3] or path.parent.exists() or {*path.suffixes} & {*SUFFIXES, ".zip"}
    return match[2] if match[1] or not is_path else None


def hub_folder(id_: str) -> Path:
    """Only its tables are fetched, into the Hub's own cache. No code of the data set is run."""
    from huggingface_hub import snapshot_download  # slow to import

    owner, name, *inside = id_.split("/")
    name, _, revision = name.partition("@")
    patterns = ["/".join([*inside, f"*{suffix}*"]) for suffix in (*SUFFIXES, ".zip")]
    try:
        root = snapshot_download(
            f"{owner}/{name}",
            repo_type="dataset",
            revision=revision or None,
            allow_patterns=patterns,
            local_files_only=is_offline(),
        )
    except Exception as error:  # the client's errors have no common base
        cause = (
            "is not in its cache, and HARNESS_OFFLINE forbids downloading it"
            if is_offline()
            else f"could not be downloaded ({type(error).__name__})"
        )
        raise DataUnavailableError(f"As a data set of Hugging Face, it {cause}.") from error
    if not (folder := Path(root, *inside)).is_dir():
        raise DataUnavailableError(f"{owner}/{name} has no tables in {'/'.join(inside)!r}.")
    return folder
