"""Loading pretrained models."""

from typing import Any

import transformers

from tkg.errors import HarnessError

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def from_pretrained(auto_class: Any, name: str, **options: Any) -> Any:
    """Load from a folder or the model cache, and ask the hub only for what is not there."""
    try:
        try:
            return auto_class.from_pretrained(name, local_files_only=True, **options)
        except (OSError, ValueError):
            return auto_class.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        raise HarnessError(f"Cannot load the model {name!r}: {error}") from error
