from collections.abc import Sequence
from typing import NamedTuple

from .position import Position
from .solver import solve


class TurningPoint(NamedTuple):
    # The last position proved winnable.
    cursor: int
    # False if the solver could not tell about the next one.
    is_certain: bool


def find_turning_point(positions: Sequence[Position], *, seconds: float) -> TurningPoint:
    """Find where a game went wrong, given its positions from a winnable deal onwards.

    Whatever leads to a winnable position is winnable, so a bisection will do.
    """
    winnable, beyond, is_certain = 0, len(positions), True
    # The end first: many games are given up while they can still be won.
    probe = len(positions) - 1
    while beyond - winnable > 1:
        verdict = solve(positions[probe], seconds=seconds).verdict
        if verdict == "winnable":
            winnable = probe
        else:
            beyond, is_certain = probe, verdict == "lost"
        probe = (winnable + beyond) // 2
    return TurningPoint(winnable, is_certain)
