"""A game in progress: its position, what has been counted, and the score."""

from dataclasses import dataclass, replace
from typing import Self

from .errors import GameOver
from .moves import FOUNDATION, Move
from .position import Position

WIN_POINTS = 50_000
LEAST_WIN_POINTS = 10_000
POINTS_A_MOVE = 100
POINTS_A_CARD = 100
# Under a card's worth, so that one more card home always ranks higher.
MOST_DEDUCTED = 99


def counted_seconds(elapsed: int, moves: int) -> int:
    return max(elapsed, moves)


def score_of_a_win(moves: int, seconds: int) -> int:
    return max(LEAST_WIN_POINTS, WIN_POINTS - POINTS_A_MOVE * moves - seconds)


@dataclass(frozen=True, slots=True)
class Progress:
    position: Position
    moves: int = 0
    # Whole seconds from the deal to the last counted move.
    elapsed: int = 0
    has_quit: bool = False

    @property
    def is_over(self) -> bool:
        return self.has_quit or self.position.is_won

    @property
    def seconds(self) -> int:
        return counted_seconds(self.elapsed, self.moves)

    @property
    def score(self) -> int:
        if self.position.is_won:
            return score_of_a_win(self.moves, self.seconds)
        deduction = min(MOST_DEDUCTED, self.moves + self.seconds // 60)
        return max(0, POINTS_A_CARD * self.position.cards_home - deduction)

    def play(self, move: Move, *, elapsed: int, auto_play: bool) -> Self:
        """Play a move `elapsed` seconds after the deal, then auto-play if it is wanted."""
        if self.is_over:
            raise GameOver
        position = self.position.play(move)
        if auto_play:
            position, _ = position.send_home(only_safe=True)
        if self._is_free(move):
            return replace(self, position=position)
        return replace(self, position=position, moves=self.moves + 1, elapsed=elapsed)

    def quit(self) -> Self:
        if self.is_over:
            raise GameOver
        position, _ = self.position.send_home(only_safe=False)
        return replace(self, position=position, has_quit=True)

    def _is_free(self, move: Move) -> bool:
        if move.destination == FOUNDATION:
            return True
        # Auto-play goes on until it stops, so it takes more than the cards that are safe now.
        tidied, _ = self.position.send_home(only_safe=True)
        highest = self.position.cards_moved(move)[0]
        return highest.rank <= tidied.home_rank(highest.suit)
