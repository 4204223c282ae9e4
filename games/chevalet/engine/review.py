"""Going over a game: each turn as it was played, and what its rack allowed."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import chain, repeat
from typing import Self

from . import bots
from .board import Board, Tiles
from .commands import Act, Command, Exchange, Lay
from .generator import best_plays
from .lexicon import Lexicon
from .manners import is_offensive, polite_part
from .match import Match
from .play import Play
from .squares import parse_square, square_name
from .tiles import as_on_rack, without

WORDS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Choice:
    """What was done with a rack, or could have been. It holds only what JSON can."""

    act: str
    # The tiles that stay on the rack.
    leave: str
    score: int = 0
    word: str = ""
    coordinates: str = ""
    direction: str = ""
    # The letters laid, by square.
    tiles: dict[str, str] = field(default_factory=dict)
    exchanged: str = ""
    # At a strict table, the word whose play cost the turn.
    taken_back: str = ""

    @classmethod
    def of(cls, command: Command, board: Board, rack: str) -> Self:
        rack = "".join(sorted(rack))
        match command:
            case Lay(tiles):
                play = board.read_play(dict(tiles))
                laid = {square_name(square): letter for square, letter in tiles}
                leave = without(rack, as_on_rack(laid.values()))
                place = play.coordinates, play.direction
                return cls("lay", leave, board.score(play), play.word, *place, laid)
            case Exchange(given):
                return cls("exchange", without(rack, given), exchanged="".join(sorted(given)))
            case _:
                return cls(command.value, rack)


@dataclass(frozen=True, slots=True)
class Turn:
    number: int
    before: Match
    command: Command
    after: Match

    @property
    def seat(self) -> int:
        return self.before.to_move

    @property
    def rack(self) -> str:
        return "".join(sorted(self.before.racks[self.seat]))

    @property
    def is_taken_back(self) -> bool:
        return bool(self.after.unknown_words)

    @property
    def played(self) -> Choice:
        choice = self.choice(self.command)
        if self.is_taken_back:
            return replace(self.choice(Act.PASS), taken_back=choice.word)
        return choice

    def choice(self, command: Command) -> Choice:
        return Choice.of(command, self.before.board, self.rack)


@dataclass(frozen=True, slots=True)
class Findings:
    # The words that score the most, each where it does. Empty if none can be laid.
    best: list[Choice]
    # The expert bot's choice, which also weighs the tiles kept and the places opened.
    expert: Choice

    def offend_on(self, board: Board) -> bool:
        laid = (choice.tiles for choice in (*self.best, self.expert) if choice.tiles)
        return any(is_offensive(board, _by_square(tiles)) for tiles in laid)


def replay(
    opening: Match,
    moves: Iterable[tuple[int, Command]],
    lexicon: Lexicon,
    times_used: Iterable[timedelta | None] = (),
) -> tuple[list[Turn], Match]:
    """Return the turns that these seats and commands make, and the match after them."""
    turns: list[Turn] = []
    match = opening
    for (seat, command), time_used in zip(moves, chain(times_used, repeat(None)), strict=False):
        before, match = match, match.charge(time_used).apply(seat, command, lexicon)
        if command not in (Act.RESIGN, Act.CALL_OFF):
            turns.append(Turn(len(turns) + 1, before, command, match))
    return turns, match


def examine(outlook: bots.Outlook, lexicon: Lexicon) -> Findings:
    """Judge a turn from what its player could see, and offer no slur or obscenity."""
    board, rack = outlook.board, outlook.rack
    best = [Lay.of(board.new_tiles(play)) for play in best_words(board, rack, polite_part(lexicon))]
    expert = bots.choose_command(outlook, lexicon, bots.EXPERT)
    return Findings([Choice.of(lay, board, rack) for lay in best], Choice.of(expert, board, rack))


def tops_of(positions: Iterable[tuple[Board, str]], lexicon: Lexicon) -> list[Play | None]:
    """Return, for each board and rack, the first of the words that `examine` would offer."""
    offered = polite_part(lexicon)
    return [next(iter(best_plays(board, rack, offered)), None) for board, rack in positions]


def best_words(board: Board, rack: str, lexicon: Lexicon, count: int = WORDS_SHOWN) -> list[Play]:
    """Return the best play of each of the best words: one word in five places teaches little."""
    wanted = 4 * count
    while True:
        plays = best_plays(board, rack, lexicon, wanted)
        by_word: dict[str, Play] = {}
        for play in plays:
            by_word.setdefault(play.word.upper(), play)
        if len(by_word) >= count or len(plays) < wanted:
            return list(by_word.values())[:count]
        wanted *= 4


def _by_square(tiles: dict[str, str]) -> Tiles:
    return {square: letter for name, letter in tiles.items() if (square := parse_square(name))}
