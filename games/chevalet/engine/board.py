"""Where a word may lie and what it scores. The board knows no lexicon."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from . import errors
from .play import CROSSWISE, STEPS, Direction, Play
from .squares import CENTRE, PREMIUMS, SIZE, Premium, Square, is_on_board
from .tiles import FRENCH, FULL_RACK_BONUS, JOKER, RACK_SIZE, TileSet

EMPTY = "."
Tiles = Mapping[Square, str]


class Effect(NamedTuple):
    """The tiles that a play adds, the words that they form and what they score."""

    tiles: Tiles
    words: list[str]
    score: int


@dataclass(frozen=True, slots=True)
class Board:
    rows: tuple[str, ...]
    tile_set: TileSet = FRENCH

    @classmethod
    def empty(cls, tile_set: TileSet = FRENCH) -> Self:
        return cls((EMPTY * SIZE,) * SIZE, tile_set)

    @classmethod
    def from_rows(cls, rows: Iterable[str], tile_set: TileSet = FRENCH) -> Self:
        rows = tuple(rows)
        if len(rows) != SIZE or not all(re.fullmatch(r"[.A-Za-z]{15}", row) for row in rows):
            raise ValueError("A board is fifteen rows of fifteen letters, with '.' where empty")
        return cls(rows, tile_set)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(map("".join, zip(*self.rows, strict=True)))

    @property
    def letters(self) -> str:
        return "".join(self.rows).replace(EMPTY, "")

    def tile_at(self, square: Square) -> str | None:
        tile = self.rows[square[0]][square[1]] if is_on_board(square) else EMPTY
        return None if tile == EMPTY else tile

    def read_play(self, tiles: Tiles) -> Play:
        """Return the play that these tiles make, as a player lays them."""
        if not tiles:
            raise errors.NothingLaid
        if not all(map(is_on_board, tiles)):
            raise errors.OffTheBoard
        if any(map(self.tile_at, tiles)):
            raise errors.SquareTaken
        first = min(tiles)
        direction = self._direction_of(tiles)
        word = self._word_through(first, direction, tiles)
        if not tiles.keys() <= word.keys():
            raise errors.Gap
        return Play(*min(word), direction, "".join(word.values()))

    def new_tiles(self, play: Play) -> Tiles:
        """Return the tiles that the play adds, or raise why it cannot lie there."""
        return self._fit(play)[0]

    def words(self, play: Play) -> list[str]:
        """Return the main word, then each cross word, in capitals."""
        return _spelt(self._fit(play)[1])

    def score(self, play: Play) -> int:
        return self.effect(play).score

    def effect(self, play: Play) -> Effect:
        tiles, formed = self._fit(play)
        bonus = FULL_RACK_BONUS if len(tiles) == RACK_SIZE else 0
        return Effect(tiles, _spelt(formed), bonus + sum(map(self._value, formed)))

    def lay(self, play: Play) -> Self:
        return self.with_tiles(self.new_tiles(play))

    def with_tiles(self, tiles: Tiles) -> Self:
        """Add tiles, without checking them."""
        rows = list(self.rows)
        for (row, col), letter in tiles.items():
            rows[row] = rows[row][:col] + letter + rows[row][col + 1 :]
        return replace(self, rows=tuple(rows))

    def _fit(self, play: Play) -> tuple[Tiles, list[Tiles]]:
        if JOKER in play.word:
            raise errors.UnnamedJoker
        if not re.fullmatch(r"[A-Za-z]*", play.word):
            raise errors.NotALetter
        if play.direction not in STEPS:
            raise errors.NotInLine
        if not all(map(is_on_board, play.squares)):
            raise errors.OffTheBoard
        tiles = {}
        for square, letter in zip(play.squares, play.word, strict=True):
            if (present := self.tile_at(square)) is None:
                tiles[square] = letter
            elif present.upper() != letter.upper():
                raise errors.SquareTaken
        return tiles, self._checked_words(play, tiles)

    def _direction_of(self, tiles: Tiles) -> Direction:
        if len(tiles) == 1:
            across = self._word_through(min(tiles), "across", tiles)
            return "across" if len(across) > 1 else "down"
        if len({row for row, _ in tiles}) == 1:
            return "across"
        if len({col for _, col in tiles}) == 1:
            return "down"
        raise errors.NotInLine

    def _checked_words(self, play: Play, tiles: Tiles) -> list[Tiles]:
        if not tiles:
            raise errors.NothingLaid
        if len(tiles) > RACK_SIZE:
            raise errors.TooManyTiles
        main, *crossing = self._formed(play.direction, tiles)
        if len(main) > len(play.word):
            raise errors.PartOfAWord
        if not self.letters:
            if CENTRE not in tiles:
                raise errors.MissesCentre
        elif len(main) == len(tiles) and not crossing:
            raise errors.NoContact
        if len(main) < 2:
            raise errors.TooShort
        return [main, *crossing]

    def _formed(self, direction: Direction, tiles: Tiles) -> list[Tiles]:
        crossing = (self._word_through(square, CROSSWISE[direction], tiles) for square in tiles)
        main = self._word_through(min(tiles), direction, tiles)
        return [main, *(word for word in crossing if len(word) > 1)]

    def _word_through(self, square: Square, direction: Direction, tiles: Tiles) -> Tiles:
        down, across = STEPS[direction]
        row, col = square
        while (before := (row - down, col - across)) in tiles or self.tile_at(before):
            row, col = before
        word = {}
        while letter := tiles.get((row, col)) or self.tile_at((row, col)):
            word[row, col] = letter
            row, col = row + down, col + across
        return word

    def _value(self, word: Tiles) -> int:
        points, multiplier = 0, 1
        for (row, col), letter in word.items():
            premium = Premium() if self.tile_at((row, col)) else PREMIUMS[row][col]
            points += self.tile_set.value(letter) * premium.letter
            multiplier *= premium.word
        return points * multiplier


def _spelt(words: list[Tiles]) -> list[str]:
    return ["".join(word.values()).upper() for word in words]
