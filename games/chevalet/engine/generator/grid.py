"""The board as one long line, so that an integer's bits can stand for a set of squares.

The rows come first, then the columns, with a wall before and after each. So every square
appears twice, once for each direction, and a word always runs towards the higher bits.
"""

from collections.abc import Iterator
from math import prod
from string import ascii_lowercase, ascii_uppercase

from ..board import EMPTY, Board
from ..lexicon import END, Lexicon
from ..play import Direction
from ..squares import CENTRE, PREMIUMS, SIZE
from ..tiles import FULL_RACK_BONUS, RACK_SIZE

WALL = "#"
LINE = SIZE + 1
LENGTH = 2 * SIZE * LINE + 1
FIRST_DOWN = SIZE * LINE + 1

# What a stretch of squares scores whatever is laid on it, and how many times each tile counts.
Scoring = tuple[int, list[int]]


def index_of(row: int, col: int, direction: Direction) -> int:
    return 1 + row * LINE + col if direction == "across" else FIRST_DOWN + col * LINE + row


PLACES: dict[int, tuple[int, int, Direction]] = {
    index_of(row, col, direction): (row, col, direction)
    for row in range(SIZE)
    for col in range(SIZE)
    for direction in ("across", "down")
}
# The same square, in the other direction.
TWINS = {
    at: index_of(row, col, "down" if direction == "across" else "across")
    for at, (row, col, direction) in PLACES.items()
}
BITS = [1 << at for at in range(LENGTH)]
SQUARES = sum(BITS[at] for at in PLACES)
_JOKER_VALUES = dict.fromkeys(ascii_lowercase, 0)
_PREMIUMS = {at: PREMIUMS[row][col] for at, (row, col, _) in PLACES.items()}
_LETTER_FACTORS = [_PREMIUMS[at].letter if at in PLACES else 0 for at in range(LENGTH)]
_WORD_FACTORS = [_PREMIUMS[at].word if at in PLACES else 0 for at in range(LENGTH)]


class Grid:
    """What a board and a lexicon allow on each square, and what it scores there."""

    def __init__(self, board: Board, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.text = WALL.join(("", *board.rows, *board.columns, ""))
        self.letters = self.text.upper()
        self.values = {**_JOKER_VALUES, **board.tile_set.values}
        # By square: the points of its tile, and the factor that it gives to the word.
        self._points = [0] * LENGTH
        self._word_factors = _WORD_FACTORS.copy()
        # By square with a cross word: the points of that word's old tiles.
        self.cross_points: dict[int, int] = {}
        # By letter: the squares that hold it, and the empty ones where it may be laid.
        self.holding = dict.fromkeys([*ascii_uppercase, END], 0)
        self.accepting = self.holding.copy()
        self._read_tiles()
        self._read_empty_squares()

    def _read_tiles(self) -> None:
        holding, points, word_factors = self.holding, self._points, self._word_factors
        for at, tile in enumerate(self.text):
            if tile not in ".#":
                holding[tile.upper()] |= BITS[at]
                points[at] = self.values[tile]
                word_factors[at] = 1
        self.occupied = sum(holding.values())

    def _read_empty_squares(self) -> None:
        empty = SQUARES ^ self.occupied
        in_line = (self.occupied << 1 | self.occupied >> 1) & empty
        crossed = sum(map(self._check_cross_word, each_square(in_line)))
        accepting, free = self.accepting, empty ^ crossed
        self.usable = free
        for letter in ascii_uppercase:
            self.usable |= accepting[letter]
            accepting[letter] |= free
        # Every play covers one of these.
        self.anchors = in_line | crossed or BITS[index_of(*CENTRE, "across")]

    def _check_cross_word(self, at: int) -> int:
        """Note the letters that make a word through `at`, for plays that cross it there."""
        letters, twin = self.letters, TWINS[at]
        start, end = at, at + 1
        while letters[start - 1] not in ".#":
            start -= 1
        while letters[end] not in ".#":
            end += 1
        self.cross_points[twin] = sum(self._points[start:end])
        accepting, bit = self.accepting, BITS[twin]
        for letter in self.lexicon.letters_between(letters[start:at], letters[at + 1 : end]):
            accepting[letter] |= bit
        return bit

    def word_ends(self, rack_size: int) -> list[int]:
        """Return, for each length, the squares just after the stretches where a word may lie."""
        passable, not_occupied = self.usable | self.occupied, ~self.occupied
        adrift, anchored = SQUARES & ~(self.occupied << 1), 0
        ends = [0]
        for _ in range(SIZE):
            if len(ends) > rack_size:
                # Only a word that begins with tiles of the board may still reach an anchor.
                adrift &= self.occupied << 1
            anchored = ((anchored | adrift & self.anchors) & passable) << 1
            adrift = (adrift & passable & ~self.anchors) << 1
            ends.append(anchored & not_occupied)
        ends[1] = 0
        return ends

    def scoring(self, start: int, end: int) -> Scoring:
        text, cross_points = self.text, self.cross_points
        times = prod(self._word_factors[start:end])
        fixed, factors = times * sum(self._points[start:end]), []
        for at in range(start, end):
            if at in cross_points:
                fixed += cross_points[at] * _WORD_FACTORS[at]
                factors.append(_LETTER_FACTORS[at] * (times + _WORD_FACTORS[at]))
            elif text[at] == EMPTY:
                factors.append(_LETTER_FACTORS[at] * times)
        return fixed + FULL_RACK_BONUS * (len(factors) == RACK_SIZE), factors

    def template(self, start: int, end: int) -> str:
        """Return the stretch's word, with "%s" for each tile to lay."""
        return self.text[start:end].replace(EMPTY, "%s")

    def is_listed_across(self, start: int, end: int) -> bool:
        """Tell whether a lone tile laid in this stretch of a column also makes a word across."""
        return start >= FIRST_DOWN and self.text.index(EMPTY, start, end) in self.cross_points


def each_square(squares: int) -> Iterator[int]:
    while squares:
        at = squares.bit_length() - 1
        squares ^= BITS[at]
        yield at
