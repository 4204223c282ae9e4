"""Moves as small integers: a count, a source and a destination, in four bits each."""

from functools import cache

from ..moves import CELLS, COLUMNS, FOUNDATION, Move

# Cells come first, as they do for auto-play.
PLACES = CELLS + COLUMNS + FOUNDATION
FIRST_COLUMN, HOME = len(CELLS), PLACES.index(FOUNDATION)

SOURCE, COUNT, STEPS = 1 << 4, 1 << 8, 1 << 12


@cache
def parts_of(step: int) -> tuple[int, int, int]:
    """Return the source, the destination and the count, which is 0 where a move needs none."""
    return step % COUNT // SOURCE, step % SOURCE, step // COUNT


@cache
def move_of(step: int) -> Move:
    source, destination, count = parts_of(step)
    return Move(PLACES[source], PLACES[destination], count or None)
