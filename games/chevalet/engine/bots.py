"""The bot. Its move is a pure function of what it sees: never of time or load."""

from dataclasses import dataclass
from typing import Self

from games.chance import derive, number_below

from .board import Board
from .commands import Act, Command, Exchange, Lay
from .generator import find_plays
from .lexicon import Lexicon
from .match import Match
from .tiles import JOKER, without

# A game keeps the version that it began with. Any change to a bot's moves needs a new one.
VERSION = 1
MIDDLING = 2

# Each turn the bot draws a score in this range, and plays the word that comes closest.
AIMS = range(12, 38)
# So that it keeps a joker unless the joker brings it much closer to its aim.
JOKER_RELUCTANCE = 12


@dataclass(frozen=True, slots=True)
class Outlook:
    """All that a bot may know: neither the other rack nor the bag's order."""

    board: Board
    rack: str
    can_exchange: bool
    # Stands in for chance. It follows from the seed, which cannot be found from it.
    whim: str

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(
            board=match.board,
            rack="".join(sorted(match.racks[match.to_move])),
            can_exchange=match.can_exchange,
            whim=derive(match.bag.seed, f"bot:{match.turns}"),
        )


def choose_command(outlook: Outlook, lexicon: Lexicon) -> Command:
    plays = find_plays(outlook.board, outlook.rack, lexicon)
    if not plays:
        unwanted = without(outlook.rack, JOKER * 2)
        return Exchange(unwanted) if outlook.can_exchange else Act.PASS
    aim = AIMS[number_below(len(AIMS), outlook.whim, "aim")]
    chosen = min(
        plays,
        key=lambda play: (
            abs(play.score - aim) + JOKER_RELUCTANCE * sum(map(str.islower, play.word)),
            -len(play.word),
            str(play),
        ),
    )
    return Lay.of(outlook.board.new_tiles(chosen))
