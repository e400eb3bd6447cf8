"""Complex vectors, stored as their real parts followed by their imaginary parts.

The dot product of two stored vectors a and b is then Re⟨a, b̄⟩.
"""

import torch
from torch import Tensor


def multiply(a: Tensor, b: Tensor) -> Tensor:
    (a_re, a_im), (b_re, b_im) = a.chunk(2, -1), b.chunk(2, -1)
    return torch.cat([a_re * b_re - a_im * b_im, a_re * b_im + a_im * b_re], -1)


def conjugate(a: Tensor) -> Tensor:
    real, imaginary = a.chunk(2, -1)
    return torch.cat([real, -imaginary], -1)


def cubed_moduli(vectors: Tensor) -> Tensor:
    """Their sum: the N3 penalty."""
    real, imaginary = vectors.chunk(2, -1)
    squared = real.square() + imaginary.square() + 1e-12
    return (squared * squared.sqrt()).sum()
