"""‖a[i] + b[j] − c[k]‖₁ for many index triples: the form of each of IMR's three indicators.

On a CPU, gathering the rows first would spend most of the time moving memory.
"""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from tkg.core.compiled import CORES, compiled, on_all_cores
from tkg.graph.graph import Ints

Floats = NDArray[np.float32]


def translation_error(tables: tuple[Tensor, Tensor, Tensor], rows: Ints) -> Tensor:
    """`rows` has the shape (3, results), with a line of indices for each table."""
    if tables[0].device.type == "cpu":
        rows = np.ascontiguousarray(rows, np.int64)
        return _Fused.apply(rows, *(table.float().contiguous() for table in tables))
    return gathered_error(tables, rows)


def gathered_error(tables: tuple[Tensor, Tensor, Tensor], rows: Ints) -> Tensor:
    indices = torch.as_tensor(rows, device=tables[0].device)
    a, b, c = (table.index_select(0, line) for table, line in zip(tables, indices, strict=True))
    return (a + b - c).abs().sum(dim=1)


class _Fused(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Ints, *tables: Tensor) -> Tensor:
        context.rows, context.arrays = rows, [table.detach().numpy() for table in tables]
        errors = np.empty(rows.shape[1], np.float32)
        on_all_cores(_errors, *context.arrays, rows, errors)
        return torch.from_numpy(errors)

    @staticmethod
    def backward(context: Any, *outer: Tensor) -> tuple[Tensor | None, ...]:
        # Each core adds into a copy of its own, so the sums need no lock and have a fixed order.
        copies = [np.zeros((min(CORES, 4), *array.shape), np.float32) for array in context.arrays]
        weights = outer[0].contiguous().numpy()
        on_all_cores(_gradients, *context.arrays, context.rows, weights, *copies)
        return None, *(torch.from_numpy(each).sum(dim=0) for each in copies)


@compiled
def _errors(
    part: int, parts: int, a: Floats, b: Floats, c: Floats, rows: Ints, errors: Floats
) -> None:
    for n in range(len(errors) * part // parts, len(errors) * (part + 1) // parts):
        i, j, k, total = rows[0, n], rows[1, n], rows[2, n], np.float32(0)
        for column in range(a.shape[1]):
            total += abs(a[i, column] + b[j, column] - c[k, column])
        errors[n] = total


@compiled
def _gradients(
    part: int,
    _: int,
    a: Floats,
    b: Floats,
    c: Floats,
    rows: Ints,
    weights: Floats,
    of_a: Floats,
    of_b: Floats,
    of_c: Floats,
) -> None:
    count, parts = len(weights), len(of_a)
    for n in range(count * part // parts, min(count, count * (part + 1) // parts)):
        i, j, k, weight = rows[0, n], rows[1, n], rows[2, n], weights[n]
        for column in range(a.shape[1]):
            error = a[i, column] + b[j, column] - c[k, column]
            slope = weight * (np.float32(error > 0) - np.float32(error < 0))
            of_a[part, i, column] += slope
            of_b[part, j, column] += slope
            of_c[part, k, column] -= slope
