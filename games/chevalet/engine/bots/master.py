"""The fifth level. It tries the expert's best moves against likely racks.

The candidates race: each meets the same deals, and drops out once it is clearly behind. Work
counts turns, never time, so a busy machine makes the same move.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from math import isqrt
from typing import NamedTuple

from ..commands import Command, Exchange
from ..generator import HUNDREDTHS
from ..lexicon import Lexicon
from ..play import Play
from . import expert
from .endgame import endgame_play
from .futures import Deal, Futures, Turn, likely_deals
from .leaves import learned_weights
from .outlook import Outlook

WORK, ENDGAME_WORK = 900, 80_000
# With no more than this in the bag, each deal is played to the end of the game.
SHORT_BAG = 11
# A point counts three times within this many of a draw, since a win matters more than its margin.
CLOSE_FINISH = 25


class Race(NamedTuple):
    candidates: int
    # The expert's opinion counts for this many deals.
    trust: int
    # A candidate drops out when it is behind by this, divided by the root of the deals counted.
    margin: int
    outcome: Callable[[Futures, Turn, Deal], int]


@dataclass(slots=True)
class Runner:
    move: Play | Exchange
    first_turn: Turn
    total: int


def _finish(futures: Futures, first: Turn, deal: Deal) -> int:
    lead = futures.final_lead(first, deal)
    return HUNDREDTHS * (lead + 2 * max(-CLOSE_FINISH, min(lead, CLOSE_FINISH)))


# Between two moves, a deal's outcome strays by 25 points and the expert's opinion by 4.
MIDDLE_GAME = Race(8, trust=36, margin=42 * HUNDREDTHS, outcome=Futures.over_two_turns)
LAST_DRAWS = Race(14, trust=10, margin=65 * HUNDREDTHS, outcome=_finish)


def choose(outlook: Outlook, lexicon: Lexicon, work: int = WORK) -> Command:
    if not outlook.bag_size:
        board, racks = outlook.board, (outlook.rack, outlook.unseen)
        play = endgame_play(board, *racks, lexicon, ENDGAME_WORK * work // WORK)
        return expert.as_command(play, board)
    race = LAST_DRAWS if outlook.bag_size <= SHORT_BAG else MIDDLE_GAME
    futures, runners = Futures(outlook, lexicon), []
    for merit, move in expert.candidates(outlook, lexicon, learned_weights(), race.candidates):
        opinion = merit - expert.offer_after(move, outlook, lexicon)
        runners.append(Runner(move, futures.first_turn(move), race.trust * opinion))
    # In a position that was made up, a deal may take no turn, and so no work.
    for counted, deal in enumerate(islice(likely_deals(outlook), work + 1), start=race.trust):
        runners.sort(key=lambda runner: -runner.total)
        reach = isqrt(race.margin**2 * counted)
        runners = [runner for runner in runners if runner.total >= runners[0].total - reach]
        if len(runners) < 2 or futures.work_done >= work:
            break
        for runner in runners:
            runner.total += race.outcome(futures, runner.first_turn, deal)
    return expert.as_command(runners[0].move if runners else None, outlook.board)
