"""Fits as much evidence into a prompt as its token budget allows."""

from collections.abc import Callable


def most_that_fit(total: int, tokens_with: Callable[[int], int], budget: int) -> int | None:
    """The largest count up to `total` whose prompt is within budget; None if even 0 is over."""
    if tokens_with(total) <= budget:
        return total
    fits, overflows = -1, total
    while overflows - fits > 1:
        middle = (fits + overflows) // 2
        fits, overflows = (middle, overflows) if tokens_with(middle) <= budget else (fits, middle)
    return fits if fits >= 0 else None
