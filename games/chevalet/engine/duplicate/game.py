"""A game of duplicate, and what one turn does to the board and the tiles."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from .. import errors
from ..board import Board, Tiles
from ..generator import best_plays
from ..lexicon import Lexicon
from ..play import Play
from ..tiles import FRENCH, JOKER, RACK_SIZE, as_on_rack, without


class Variant(StrEnum):
    NORMAL = "normal"
    # Each rack holds a joker, which comes back if the letter that it stood for can replace it.
    JOKER = "joker"


@dataclass(frozen=True, slots=True)
class Turn:
    # Before the top is laid.
    board: Board
    # "EEL+IJXA" is kept then drawn, and "-RLUIAOT" says that the kept tiles went back.
    rack: str
    top: Play
    # Only a sheet has these: the lexicon's top if it scores more, and the words that it lacks.
    better: Play | None = None
    unknown_words: tuple[str, ...] = ()

    @property
    def tiles(self) -> str:
        return tiles_of(self.rack)

    def play(self, tiles: Tiles) -> Play:
        """Return the play that lays these tiles from the rack, scored, or raise IllegalPlay."""
        if missing := without(as_on_rack(tiles.values()), self.tiles):
            raise errors.NotOnRack(missing)
        play = self.board.read_play(tiles)
        return replace(play, score=self.board.score(play))


@dataclass(frozen=True, slots=True)
class Game:
    variant: Variant
    turns: tuple[Turn, ...] = ()
    board: Board = Board.empty()  # noqa: RUF009
    # Every tile that is not on the board, sorted. That includes those kept on the rack.
    unplayed: str = FRENCH.tiles
    # What the last top left on the rack, sorted with the joker last.
    kept: str = ""

    @property
    def total(self) -> int:
        return sum(turn.top.score for turn in self.turns)

    def board_after(self, number: int) -> Board:
        """Return the board with the tops of this many turns."""
        return self.turns[number].board if number < len(self.turns) else self.board

    def unknown_words(self, number: int, play: Play, lexicon: Lexicon) -> list[str]:
        """Return the words of a play on this turn that neither the lexicon nor a top has."""
        words = self.turns[number - 1].board.words(play)
        if unknown := [word for word in dict.fromkeys(words) if word not in lexicon]:
            laid = {word for turn in self.turns for word in turn.board.words(turn.top)}
            return [word for word in unknown if word not in laid]
        return []

    @property
    def drawable(self) -> str:
        """The unplayed tiles that a rack may hold together."""
        has_a_joker_too_many = self.variant == Variant.JOKER and self.unplayed.count(JOKER) > 1
        return without(self.unplayed, JOKER * has_a_joker_too_many)

    @property
    def rack_size(self) -> int:
        return min(RACK_SIZE, len(self.drawable))

    def written(self, tiles: str, *, keeps: bool = True) -> str:
        """Return the next rack as it is written. If it `keeps`, it holds the tiles kept."""
        if not keeps:
            return f"-{tiles}" if self.kept else tiles
        return "+".join(filter(None, [self.kept, without(tiles, self.kept)]))

    def after(self, turn: Turn) -> Self:
        """Lay a turn's top, or raise IllegalPlay."""
        tiles = dict(self.board.new_tiles(turn.top))
        spent = as_on_rack(tiles.values())
        if missing := without(spent, turn.tiles):
            raise errors.NotOnRack(missing)
        unplayed, kept = without(self.unplayed, spent), without(turn.tiles, spent)
        for square, letter in tiles.items():
            if self.variant == Variant.JOKER and letter.islower() and letter.upper() in unplayed:
                tiles[square] = letter.upper()
                unplayed = without(unplayed, letter.upper()) + JOKER
        # A joker's letter may have been the rack's.
        kept = without(kept, without(kept, unplayed))
        return replace(
            self,
            turns=(*self.turns, turn),
            board=self.board.with_tiles(tiles),
            unplayed="".join(sorted(unplayed)),
            kept="".join(sorted(kept, key=lambda tile: (tile == JOKER, tile))),
        )


def tiles_of(rack: str) -> str:
    return rack.replace("+", "").replace("-", "")


def find_top(board: Board, tiles: str, lexicon: Lexicon) -> Play | None:
    """Return the best play. Ties go to the fewest jokers, then by row, column, direction, word."""
    plays = best_plays(board, tiles, lexicon, worth=lambda leave: leave.count(JOKER))
    return plays[0] if plays else None
