"""Loading pretrained models."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import try_to_load_from_cache

from tkg.errors import HarnessError

_FEW_WORDS = 50


def local_file(name: str, file: str) -> Path | None:
    """One of a model's files, if it is in that folder or the model cache already."""
    if Path(name).is_dir():
        return Path(name, file) if Path(name, file).is_file() else None
    with suppress(ValueError):  # not a valid name, which loading it will say
        if isinstance(path := try_to_load_from_cache(name, file), str):
            return Path(path)
    return None


def from_pretrained(auto_name: str, name: str, **options: Any) -> Any:
    """Load from a folder or the model cache, and ask the hub only for what is not there."""
    import transformers  # slow to import

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    auto_class = getattr(transformers, auto_name)
    try:
        with suppress(OSError, ValueError):
            loaded = auto_class.from_pretrained(name, local_files_only=True, **options)
            # With only the model's own files in the cache, a tokeniser loads without any words.
            if getattr(loaded, "vocab_size", _FEW_WORDS) >= _FEW_WORDS:
                return loaded
        return auto_class.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        raise HarnessError(f"Cannot load the model {name!r}: {error}") from error
