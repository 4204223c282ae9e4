"""A game between seats 0 and 1. Each command returns a new match, or raises IllegalPlay."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from enum import StrEnum
from typing import Self

from . import errors
from .bag import Bag
from .board import Board, Effect
from .clock import Clock
from .commands import Act, Command, Exchange, Lay
from .lexicon import Lexicon
from .pairs import with_seat
from .play import Play
from .tiles import RACK_SIZE, as_on_rack, without

PASSES_TO_END = 4
SCORELESS_TURNS_TO_END = 12
TIMEOUTS_TO_LOSE = 2


class Ending(StrEnum):
    OUT = "out"
    PASSES = "passes"
    SCORELESS = "scoreless"
    TIME = "time"
    RESIGNED = "resigned"
    CALLED_OFF = "called-off"


@dataclass(frozen=True, slots=True)
class Match:
    board: Board
    bag: Bag
    racks: tuple[str, str]
    to_move: int = 0
    # Points earned by plays; see `scores` for the result.
    points: tuple[int, int] = (0, 0)
    timeouts: tuple[int, int] = (0, 0)
    turns: int = 0
    passes: int = 0
    scoreless_turns: int = 0
    ending: Ending | None = None
    # The seat that loses whatever the score.
    forfeited_by: int | None = None
    # The last word that `apply` laid, so that nobody need work it out again.
    last_play: tuple[Play, Effect] | None = field(default=None, compare=False, repr=False)
    clock: Clock | None = None
    # A play with an unknown word is not refused: it is taken back, and costs the turn.
    is_strict: bool = False
    # If `apply` has just taken `last_play` back, the words for which it did.
    unknown_words: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def start(
        cls,
        seed: str,
        *,
        first: int = 0,
        two_ended: bool = False,
        game_clock: str = "",
        is_strict: bool = False,
    ) -> Self:
        rack_0, bag = Bag.full(seed, two_ended=two_ended).draw(RACK_SIZE, seat=0)
        rack_1, bag = bag.draw(RACK_SIZE, seat=1)
        clock = Clock.start(game_clock) if game_clock else None
        return cls(Board.empty(), bag, (rack_0, rack_1), first, clock=clock, is_strict=is_strict)

    @property
    def has_result(self) -> bool:
        return self.ending not in (None, Ending.CALLED_OFF)

    @property
    def deductions(self) -> tuple[int, int]:
        value = self.board.tile_set.value
        return (value(self.racks[0]), value(self.racks[1])) if self.has_result else (0, 0)

    @property
    def penalties(self) -> tuple[int, int]:
        return self.clock.penalties if self.clock else (0, 0)

    @property
    def scores(self) -> tuple[int, int]:
        points, deductions, penalties = self.points, self.deductions, self.penalties
        return points[0] - deductions[0] - penalties[0], points[1] - deductions[1] - penalties[1]

    @property
    def winner(self) -> int | None:
        if self.forfeited_by is not None:
            return 1 - self.forfeited_by
        if not self.has_result or self.scores[0] == self.scores[1]:
            return None
        return self.scores.index(max(self.scores))

    @property
    def can_exchange(self) -> bool:
        return len(self.bag) >= RACK_SIZE

    @property
    def can_call_off(self) -> bool:
        return self.turns < 2

    def charge(self, time_used: timedelta | None) -> Self:
        """Take a turn's time off the mover's clock, before their command is applied."""
        if self.clock is None or time_used is None:
            return self
        return replace(self, clock=self.clock.charge(self.to_move, time_used))

    def apply(self, seat: int, command: Command, lexicon: Lexicon) -> Self:
        if self.unknown_words:
            return replace(self, unknown_words=()).apply(seat, command, lexicon)
        if self.ending:
            raise errors.GameOver
        if seat != self.to_move and command not in (Act.RESIGN, Act.CALL_OFF):
            raise errors.OutOfTurn
        match command:
            case Lay(tiles):
                return self._play(self.board.read_play(dict(tiles)), lexicon)
            case Exchange(tiles):
                return self._exchange(tiles)
            case Act.PASS:
                return self._end_turn(is_pass=True)
            case Act.TIMEOUT:
                return self._time_out()
            case Act.RESIGN:
                return replace(self, ending=Ending.RESIGNED, forfeited_by=seat)
            case Act.CALL_OFF:
                if not self.can_call_off:
                    raise errors.TooLateToCallOff
                return replace(self, ending=Ending.CALLED_OFF)

    def _play(self, play: Play, lexicon: Lexicon) -> Self:
        tiles, words, score = effect = self.board.effect(play)
        refilled = self._swap_tiles(as_on_rack(tiles.values()))
        if unknown := [word for word in dict.fromkeys(words) if word not in lexicon]:
            if not self.is_strict:
                raise errors.UnknownWords(unknown)
            return replace(self, last_play=(play, effect), unknown_words=tuple(unknown))._end_turn()
        board = self.board.with_tiles(tiles)
        return replace(refilled, board=board, last_play=(play, effect))._end_turn(score)

    def _exchange(self, tiles: str) -> Self:
        if not tiles:
            raise errors.NothingToExchange
        if not self.can_exchange:
            raise errors.BagTooLow(len(self.bag))
        refilled = self._swap_tiles(tiles)
        return replace(refilled, bag=refilled.bag.put_back(tiles))._end_turn()

    def _time_out(self) -> Self:
        count = self.timeouts[self.to_move] + 1
        late = replace(self, timeouts=with_seat(self.timeouts, self.to_move, count))
        if self.clock or count == TIMEOUTS_TO_LOSE:
            return replace(late, ending=Ending.TIME, forfeited_by=self.to_move)
        return late._end_turn()

    def _swap_tiles(self, tiles: str) -> Self:
        """Take tiles off the mover's rack, and draw as many."""
        rack = self.racks[self.to_move]
        if missing := without(tiles, rack):
            raise errors.NotOnRack(missing)
        drawn, bag = self.bag.draw(len(tiles), seat=self.to_move)
        racks = with_seat(self.racks, self.to_move, without(rack, tiles) + drawn)
        return replace(self, bag=bag, racks=racks)

    def _end_turn(self, score: int = 0, *, is_pass: bool = False) -> Self:
        passes = self.passes + 1 if is_pass else 0
        scoreless_turns = 0 if score else self.scoreless_turns + 1
        ending = None
        if not self.racks[self.to_move]:
            ending = Ending.OUT
        elif passes == PASSES_TO_END:
            ending = Ending.PASSES
        elif scoreless_turns == SCORELESS_TURNS_TO_END:
            ending = Ending.SCORELESS
        return replace(
            self,
            points=with_seat(self.points, self.to_move, self.points[self.to_move] + score),
            to_move=1 - self.to_move,
            turns=self.turns + 1,
            passes=passes,
            scoreless_turns=scoreless_turns,
            ending=ending,
            clock=self.clock and self.clock.add_increment(self.to_move),
        )
