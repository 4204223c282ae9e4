"""List every legal play."""

from collections.abc import Iterator
from operator import mul

from ..board import Board
from ..lexicon import Lexicon
from ..play import Play
from ..tiles import JOKER
from .grid import BITS, PLACES, Grid
from .hands import hand_of, spellings
from .walk import walk

# Cheaper to make than a Play: its score, its first square on the grid, its word and its leave.
Sketch = tuple[int, int, str, str]


def find_plays(board: Board, rack: str, lexicon: Lexicon) -> list[Play]:
    """Return every legal play, with its score.

    A joker and a real tile make different plays, a one-tile play is listed once, and on an
    empty board only plays across are listed, since the others mirror them.
    """
    sketches = sketch_plays(Grid(board, lexicon), hand_of(rack))
    return [Play(*PLACES[start], word, score) for score, start, word, _ in sketches]


def sketch_plays(grid: Grid, hand: str) -> Iterator[Sketch]:
    value = grid.values.__getitem__
    for length, fits in walk(grid, hand, grid.word_ends(len(hand))):
        known: dict[int, tuple[int, list[int], str]] = {}
        for laid, left, ends in fits:
            ways = spellings(laid, left).items() if JOKER in hand else ((laid, left),)
            while ends:
                end = ends.bit_length() - 1
                ends ^= BITS[end]
                start = end - length
                if len(laid) == 1 and grid.is_listed_across(start, end):
                    continue
                if end not in known:
                    known[end] = *grid.scoring(start, end), grid.template(start, end)
                fixed, factors, template = known[end]
                for tiles, leave in ways:
                    score = sum(map(mul, factors, map(value, tiles)), fixed)
                    yield score, start, template % tuple(tiles), leave
