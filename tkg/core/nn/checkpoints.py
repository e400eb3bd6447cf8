"""A training loop's state after an epoch, so that a fit that is killed goes on from there."""

import json
import time
from dataclasses import dataclass, field

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from tkg.core.cache import next_checkpoint
from tkg.core.nn.hardware import device

_WORTH = 20  # work is saved again once it has taken so many times as long as saving did


@dataclass
class Progress:
    epoch: int = 0  # how many are done
    best_epoch: int = 0
    best_score: float = -float("inf")
    best_weights: dict[str, Tensor] = field(default_factory=dict)


class Checkpoint:
    """It does nothing outside the building of a cache entry."""

    def __init__(self, model: nn.Module, optimiser: torch.optim.Optimizer) -> None:
        self._model, self._optimiser = model, optimiser
        self._path, self._due = next_checkpoint(), 0.0

    def save(self, progress: Progress) -> None:
        if not self._path or (began := time.monotonic()) < self._due:
            return
        moments = self._optimiser.state_dict()["state"]
        parts = {
            "model": self._model.state_dict(),
            "best": progress.best_weights,
            "random": {"cpu": torch.get_rng_state()}
            | ({"cuda": torch.cuda.get_rng_state()} if device().type == "cuda" else {}),
            **{str(parameter): own for parameter, own in moments.items()},
        }
        tensors = {
            f"{part}/{name}": value.detach().cpu().clone(memory_format=torch.contiguous_format)
            for part, own in parts.items()
            for name, value in own.items()
        }
        about = json.dumps([progress.epoch, progress.best_epoch, progress.best_score])
        self._path.parent.mkdir(exist_ok=True)
        save_file(tensors, partial := self._path.with_suffix(".partial"), {"progress": about})
        partial.replace(self._path)
        self._due = (now := time.monotonic()) + _WORTH * (now - began)

    def restore(self) -> Progress:
        if not (self._path and self._path.exists()):
            return Progress()
        parts: dict[str, dict[str, Tensor]] = {}
        try:
            with safe_open(self._path, "pt") as file:
                epoch, best_epoch, best_score = json.loads(file.metadata()["progress"])
                for key in file.offset_keys():
                    part, _, name = key.partition("/")
                    parts.setdefault(part, {})[name] = file.get_tensor(key).clone()
        except SafetensorError:  # cut off
            return Progress()
        self._model.load_state_dict(parts["model"])
        moments = {int(part): own for part, own in parts.items() if part.isdecimal()}
        self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": moments})
        torch.set_rng_state(parts["random"]["cpu"])
        if device().type == "cuda" and "cuda" in parts["random"]:
            torch.cuda.set_rng_state(parts["random"]["cuda"])
        return Progress(epoch, best_epoch, best_score, parts.get("best", {}))
