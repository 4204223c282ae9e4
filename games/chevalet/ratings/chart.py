"""Where a curve and its rules fall, in hundredths of the drawing from its top left."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

MOST_BANDS = 4


class Mark(NamedTuple):
    value: float
    y: float


@dataclass(frozen=True)
class Chart:
    # For an SVG polyline.
    points: str
    rules: list[Mark]
    last: Mark


def chart_of(values: Sequence[float], least_step: int = 25) -> Chart:
    """Spread two values or more evenly, between round figures.

    >>> chart = chart_of([1500, 1561, 1540])
    >>> chart.points, [rule.value for rule in chart.rules]
    ('0,100 50,18.7 100,46.7', [1500, 1525, 1550, 1575])
    """
    for step in (least_step * 2**power for power in count()):
        low = math.floor(min(values) / step) * step
        high = max(math.ceil(max(values) / step) * step, low + step)
        if high - low <= MOST_BANDS * step:
            break

    def mark(value: float) -> Mark:
        return Mark(value, round(100 * (high - value) / (high - low), 1))

    width = 100 / (len(values) - 1)
    points = (f"{index * width:.3g},{mark(value).y:g}" for index, value in enumerate(values))
    rules = [mark(value) for value in range(low, high + 1, step)]
    return Chart(" ".join(points), rules, last=mark(values[-1]))
