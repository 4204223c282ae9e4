"""The four levels."""

from games.chance import number_below

from ..commands import Act, Command, Exchange, Lay
from ..generator import find_plays
from ..lexicon import Lexicon
from ..tiles import JOKER, without
from .outlook import Outlook

LEVELS = (1, 2, 3, 4)
MIDDLING = 2

# Each turn the bot draws a score in this range, and plays the word that comes closest.
AIMS = {1: range(8, 22), 2: range(12, 38), 3: range(20, 60), 4: range(999, 1000)}
# So that it keeps a joker unless the joker brings it much closer to its aim.
JOKER_RELUCTANCE = 12


def choose_command(outlook: Outlook, lexicon: Lexicon, level: int = MIDDLING) -> Command:
    plays = find_plays(outlook.board, outlook.rack, lexicon)
    if not plays:
        unwanted = without(outlook.rack, JOKER * 2)
        return Exchange(unwanted) if outlook.can_exchange else Act.PASS
    aim = AIMS[level][number_below(len(AIMS[level]), outlook.whim, "aim")]
    chosen = min(
        plays,
        key=lambda play: (
            abs(play.score - aim) + JOKER_RELUCTANCE * sum(map(str.islower, play.word)),
            -len(play.word),
            str(play),
        ),
    )
    return Lay.of(outlook.board.new_tiles(chosen))
