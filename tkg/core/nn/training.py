"""The one training loop, and saving what it trained."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from tkg.core.nn.checkpoints import Checkpoint
from tkg.core.nn.hardware import device, mixed_precision
from tkg.core.nn.schedule import Schedule
from tkg.core.progress import say, track
from tkg.errors import HarnessError

_WARM_UP = 0.06  # the share of steps over which the learning rate rises; then it falls to 0
_BUCKET = 32  # batches that are sorted by length together


def train(
    name: str,
    model: nn.Module,
    schedule: Schedule,
    examples: int | Sequence[int],
    loss_of: Callable[[list[int]], Tensor],
    validate: Callable[[], float] | None = None,
    max_gradient_norm: float | None = 1.0,
    weight_decay: float = 0.0,
) -> None:
    """Fit with Adam, and keep the epoch that `validate` scores highest.

    `examples` is their number, or the length of each where similar lengths batch better.
    `loss_of` takes a batch of their indices.
    Randomness comes from torch's generator, which the caller seeds before making the model.
    """
    lengths = [0] * examples if isinstance(examples, int) else examples
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(
        parameters, schedule.learning_rate, weight_decay=weight_decay, fused=True
    )
    per_epoch = math.ceil(len(lengths) / schedule.batch_size)
    steps = per_epoch * schedule.epochs
    # On a CPU, the fused attention kernel's backward pass is slow for sequences as short as ours.
    attention = [SDPBackend.MATH]
    if device().type == "cuda":
        attention.append(SDPBackend.EFFICIENT_ATTENTION)
    checkpoint = Checkpoint(model, optimiser)
    if (done := checkpoint.restore()).epoch:
        say(f"{name} resumes after epoch {done.epoch} of {schedule.epochs}.")
    batches: list[list[int]] = []
    for step in track(range(done.epoch * per_epoch, steps), name):
        if not batches and validate and done.epoch - done.best_epoch >= schedule.patience:
            break
        if not batches:
            model.train()
            batches = _shuffled_batches(lengths, schedule.batch_size)
        with mixed_precision(), sdpa_kernel(attention):
            loss = loss_of(batches.pop())
        if not loss.isfinite():
            raise HarnessError(f"{name} diverged. Try a lower learning rate.")
        optimiser.zero_grad()
        loss.backward()
        if max_gradient_norm:
            nn.utils.clip_grad_norm_(parameters, max_gradient_norm, foreach=True)
        share = min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
        optimiser.param_groups[0]["lr"] = schedule.learning_rate * share
        optimiser.step()
        if batches:
            continue
        done.epoch += 1
        model.eval()
        if validate and (score := validate()) > done.best_score:
            done.best_score, done.best_epoch = score, done.epoch
            done.best_weights = {key: value.clone() for key, value in model.state_dict().items()}
        checkpoint.save(done)
        if validate:
            say(f"  epoch {done.epoch}: validation {score:.3f}")
    if done.best_weights:
        model.load_state_dict(done.best_weights)
    model.zero_grad()
    model.eval()


def batches_by_length(lengths: Sequence[int], size: int) -> list[list[int]]:
    """Batches of indices with little padding."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    return [order[i : i + size] for i in range(0, len(order), size)]


def _shuffled_batches(lengths: Sequence[int], size: int) -> list[list[int]]:
    batches = []
    for bucket in torch.randperm(len(lengths)).split(size * _BUCKET):
        members = bucket.tolist()
        inner = batches_by_length([lengths[i] for i in members], size)
        batches += [[members[i] for i in batch] for batch in inner]
    return [batches[i] for i in torch.randperm(len(batches)).tolist()]


def save_weights(model: nn.Module, path: Path) -> None:
    save_file({key: value.contiguous() for key, value in model.state_dict().items()}, path)


def load_weights(model: nn.Module, path: Path) -> None:
    model.load_state_dict(load_file(path))
    model.eval()
