"""Where the page puts a line chart's marks, in per cent, so that it fits any width."""

import math
from typing import NamedTuple

from tkg.harness.report.line_charts import Lines

_Y_TICKS = 5


class Frame(NamedTuple):
    left: float
    right: float
    margin: float  # on each side, as a share of the width: half a label's
    y_ticks: list[float]

    def x(self, value: float) -> float:
        share = (value - self.left) / (self.right - self.left) if self.right > self.left else 0.5
        return round(100 * (self.margin + share * (1 - 2 * self.margin)), 2)

    def y(self, value: float) -> float:
        return round(100 * (self.y_ticks[-1] - value) / (self.y_ticks[-1] - self.y_ticks[0]), 2)


def frame_of(chart: Lines) -> Frame:
    dots = [dot for line in chart.lines for dot in line.dots]
    low, high = min(d.y - d.spread for d in dots), max(d.y + d.spread for d in dots)
    least = max(high - low, 0.01) / _Y_TICKS
    power = 10 ** math.floor(math.log10(least))
    step = next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least)
    first = math.floor(low / step)
    last = max(first + 1, math.ceil(high / step))
    ticks = [round(number * step, 6) for number in range(first, last + 1)]
    xs = [dot.x for dot in dots]
    return Frame(min(xs), max(xs), 0.5 / len(chart.ticks), ticks)
