"""Loading pretrained models, and choosing where and in which precision they run."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import torch
import transformers

from tkg.errors import HarnessError

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


@cache
def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@cache
def fast_dtype() -> torch.dtype:
    """bfloat16 where the hardware has it; emulated, it is far slower than float32."""
    if device().type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.bfloat16 if native else torch.float32


def describe_device() -> str:
    name = torch.cuda.get_device_name() if device().type == "cuda" else "cpu"
    return f"{name}, {str(fast_dtype()).removeprefix('torch.')}"


def mixed_precision() -> AbstractContextManager[None]:
    return torch.autocast(device().type, torch.bfloat16, enabled=fast_dtype() != torch.float32)


def from_pretrained(auto_class: Any, name: str, **options: Any) -> Any:
    """Load from a folder or the model cache, and ask the hub only for what is not there."""
    try:
        try:
            return auto_class.from_pretrained(name, local_files_only=True, **options)
        except (OSError, ValueError):
            return auto_class.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        raise HarnessError(f"Cannot load the model {name!r}: {error}") from error
