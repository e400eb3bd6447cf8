"""Where torch runs, and in which precision."""

from contextlib import AbstractContextManager
from functools import cache

import torch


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
