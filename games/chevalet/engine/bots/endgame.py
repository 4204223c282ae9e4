"""Once the bag is empty, the unseen tiles are the other rack, and the game can be searched.

The search is alpha-beta on the likeliest plays, wider and deeper until its work is spent. Work
counts positions and plays, never time, so a busy machine makes the same move.
"""

from contextlib import suppress
from functools import cached_property

from ..board import Board
from ..generator.grid import Grid
from ..lexicon import Lexicon
from ..play import Play
from .options import Footprints, Option, Options, play_out

# How many plays each pass tries, turn by turn. Past the last turn, `play_out` guesses.
WIDTHS = ((8,), (12, 3), (16, 5, 3), (24, 8, 5, 3, 3, 3), (60, *[20] * 13))
# Work is counted in plays listed. Reading a position costs about as much as this many.
POSITION_WORK = 200
WORK = 8000
# Of the best-scoring options, how many are played out, besides those that go out in two turns.
SHORTLIST = 30
INFINITY = 10**6


class OutOfWork(Exception):
    pass


class Position:
    """A board, the rack to move and the other rack."""

    def __init__(self, board: Board, rack: str, other_rack: str, lexicon: Lexicon) -> None:
        self.board, grid = board, Grid(board, lexicon)
        footprints = Footprints(grid)
        self.mine = Options(grid, rack, board.tile_set, footprints)
        self.theirs = Options(grid, other_rack, board.tile_set, footprints)
        self.work = POSITION_WORK + self.mine.plays_seen + self.theirs.plays_seen

    @cached_property
    def guesses(self) -> list[tuple[int, Option]]:
        """The likeliest plays, each with the gain that it seems to bring, the best first."""
        mine, guesses = self.mine, []
        for place, option in enumerate(mine.within(mine.rack)):
            if place < SHORTLIST or not option.leave or mine.way_out(option.leave, option.shadow):
                guesses.append((play_out(option, mine, self.theirs), option))
        return sorted(guesses, key=lambda guess: -guess[0])


class Endgame:
    def __init__(self, lexicon: Lexicon, work: int) -> None:
        self.lexicon, self.work_left = lexicon, work
        self.positions: dict[tuple[tuple[str, ...], str, str], Position] = {}

    def best_option(self, position: Position) -> Option:
        options = [option for _, option in position.guesses]
        with suppress(OutOfWork):
            for width, *later in WIDTHS:
                # The best so far goes first, so that an unfinished pass still counts.
                best_gain = -INFINITY
                for option in options[:width]:
                    gain = self._gain_of(option, position, later, best_gain, INFINITY)
                    if gain > best_gain:
                        best_gain = gain
                        options.remove(option)
                        options.insert(0, option)
        return options[0]

    def _gain_of(
        self, option: Option, position: Position, widths: list[int], low: int, high: int
    ) -> int:
        other_rack, score = position.theirs.rack, option.score
        if not option.leave:
            return score + position.board.tile_set.value(other_rack)
        board = position.board.lay(option.play)
        after = self._position(board, other_rack, option.leave)
        return score - self._gain(after, widths, score - high, score - low)

    def _gain(self, position: Position, widths: list[int], low: int, high: int) -> int:
        """Return what the mover gains on the other from here, exact between `low` and `high`."""
        if not position.guesses:
            return self._gain_of_passing(position, widths, low, high)
        if not widths:
            return position.guesses[0][0]
        best = -INFINITY
        for _, option in position.guesses[: widths[0]]:
            best = max(best, self._gain_of(option, position, widths[1:], max(low, best), high))
            if best >= high:
                break
        return best

    def _gain_of_passing(self, position: Position, widths: list[int], low: int, high: int) -> int:
        board, rack, other_rack = position.board, position.mine.rack, position.theirs.rack
        if not position.theirs.plays_seen:
            return board.tile_set.value(other_rack) - board.tile_set.value(rack)
        return -self._gain(self._position(board, other_rack, rack), widths, -high, -low)

    def _position(self, board: Board, rack: str, other_rack: str) -> Position:
        key = board.rows, rack, other_rack
        if key not in self.positions:
            if self.work_left <= 0:
                raise OutOfWork
            self.positions[key] = Position(board, rack, other_rack, self.lexicon)
            self.work_left -= self.positions[key].work
        return self.positions[key]


def endgame_play(
    board: Board, rack: str, other_rack: str, lexicon: Lexicon, work: int = WORK
) -> Play | None:
    """Return the play that seems to end the game furthest ahead, if the rack has any."""
    position = Position(board, rack, other_rack, lexicon)
    if not position.guesses:
        return None
    return Endgame(lexicon, work).best_option(position).play
