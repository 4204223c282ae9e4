"""Finds a win, or proves that there is none. docs/developing/solver.md describes the method."""

import time
from dataclasses import dataclass

from ..moves import Move
from ..position import Position
from .estimate import Estimate
from .search import Search, Verdict
from .weightings import WEIGHTINGS

__all__ = ["Result", "Verdict", "solve"]

# The cap on memory: only one search is alive at a time.
MOST_POSITIONS = 200_000
# The positions that each weighting gets at first. They grow, so a small lost game is proved early.
SHORT_TRIES = (300, 1_000, 2_000, 3_000, 5_000)

ESTIMATES = tuple(map(Estimate, WEIGHTINGS))
TRIES = (
    *zip(ESTIMATES, SHORT_TRIES, strict=True),
    # The first weighting is quick or else hopeless, so it gets no long try.
    *((estimate, MOST_POSITIONS) for estimate in ESTIMATES[1:]),
)


@dataclass(frozen=True, slots=True)
class Result:
    verdict: Verdict
    moves: tuple[Move, ...] = ()


def solve(position: Position, *, seconds: float = 0.8) -> Result:
    """Look for a win. Its moves go all the way, and include those that auto-play would make."""
    deadline = time.monotonic() + seconds
    for estimate, most_positions in TRIES:
        search = Search(position, estimate)
        verdict = search.run(most_positions, deadline)
        if verdict == "winnable":
            return Result(verdict, search.moves())
        if verdict == "lost" or time.monotonic() >= deadline:
            return Result(verdict)
    return Result("unsure")
