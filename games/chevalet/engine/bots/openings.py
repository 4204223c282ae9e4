"""What a board offers to whoever plays next, in hundredths of a point."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..generator.grid import BITS, PLACES, Grid
from ..squares import PREMIUMS, Premium

WEIGHTS_FILE = Path(__file__).parent / "weights" / "board.json"
DEAR = 8
FAIR = 3


def _squares_with(premium: Premium) -> int:
    return sum(BITS[at] for at, (row, col, _) in PLACES.items() if PREMIUMS[row][col] == premium)


PREMIUM_SQUARES = {
    "triple word": _squares_with(Premium(word=3)),
    "double word": _squares_with(Premium(word=2)),
    "triple letter": _squares_with(Premium(letter=3)),
    "double letter": _squares_with(Premium(letter=2)),
}


@cache
def learned_board_weights() -> dict[str, int]:
    """Return what scripts/train_bot learned."""
    weights: dict[str, int] = json.loads(WEIGHTS_FILE.read_text(encoding="ascii"))
    return weights


def offer(grid: Grid, unseen: str, weights: dict[str, int]) -> int:
    return sum(weights[name] * count for name, count in openings(grid, unseen))


def openings(grid: Grid, unseen: str) -> Iterator[tuple[str, int]]:
    """Yield each kind of opening, and how many the board has."""
    hooks = sum(BITS[at] for at in grid.cross_points) & grid.usable
    easy = hooks & (grid.accepting["S"] | grid.accepting["E"])
    clear = grid.usable ^ hooks
    in_words = grid.occupied & (grid.occupied << 1 | grid.occupied >> 1)
    # The places from which a word may reach a premium square, or run far enough for a whole rack.
    footholds = {
        "an easy hook": easy,
        "a hard hook": hooks ^ easy,
        "a lone tile": grid.occupied ^ in_words,
        "a word": in_words,
    }
    for foothold, squares in footholds.items():
        rings = _rings(squares, clear | easy)
        near, far = rings[0] | rings[1] | rings[2], rings[3] | rings[4] | rings[5] | rings[6]
        reach = {"near": near, "far from": far & ~near}
        if "hook" in foothold:
            reach["on"] = squares
        for premium, premium_squares in PREMIUM_SQUARES.items():
            for distance, reached in reach.items():
                yield f"{premium} {distance} {foothold}", (reached & premium_squares).bit_count()
        lanes = rings[5].bit_count()
        yield f"first lanes from {foothold}", min(lanes, 2)
        yield f"lanes from {foothold}", lanes
    yield from _places_for_dear_tiles(grid, unseen, hooks)


def _rings(squares: int, passable: int) -> list[int]:
    """Return the squares one step away from these along their lines, then two, up to seven."""
    rings, before, after = [], squares, squares
    for _ in range(7):
        before, after = before >> 1 & passable, after << 1 & passable
        rings.append(before | after)
    return rings


def _places_for_dear_tiles(grid: Grid, unseen: str, hooks: int) -> Iterator[tuple[str, int]]:
    """On a hook, a premium counts twice. The fewer the tiles unseen, the likelier each is held."""
    for kind, values in ("dear", range(DEAR, 11)), ("fair", range(FAIR, DEAR)):
        places = [hooks & grid.accepting[tile] for tile in unseen if grid.values[tile] in values]
        for premium, squares in PREMIUM_SQUARES.items():
            takers = sum(1 for each in places if each & squares)
            yield f"{kind} tiles for a {premium}", 100 * takers // len(unseen)
