"""Loading pretrained models."""

from contextlib import suppress
from typing import Any

import transformers

from tkg.errors import HarnessError

_FEW_WORDS = 50

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def from_pretrained(auto_class: Any, name: str, **options: Any) -> Any:
    """Load from a folder or the model cache, and ask the hub only for what is not there."""
    try:
        with suppress(OSError, ValueError):
            loaded = auto_class.from_pretrained(name, local_files_only=True, **options)
            # With only the model's own files in the cache, a tokeniser loads without any words.
            if getattr(loaded, "vocab_size", _FEW_WORDS) >= _FEW_WORDS:
                return loaded
        return auto_class.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        raise HarnessError(f"Cannot load the model {name!r}: {error}") from error
