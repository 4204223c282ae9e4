"""The five levels. benchmarks/bots.py and benchmarks/master.py measure them."""

from ..commands import Command
from ..lexicon import Lexicon
from . import expert, master
from .amateur import Amateur
from .outlook import Outlook
from .vocabulary import Vocabulary

AMATEURS = {
    1: Amateur(Vocabulary(least_count=700), aims=range(10, 30), joker_price=10),
    2: Amateur(Vocabulary(least_count=100, by_heart=2), aims=range(20, 66), joker_price=15),
    3: Amateur(Vocabulary(least_count=51, by_heart=5), aims=range(40, 120), joker_price=25),
}
EXPERT, MASTER = 4, 5
# These answer within a fraction of a second.
QUICK_LEVELS = (*AMATEURS, EXPERT)
LEVELS = (*QUICK_LEVELS, MASTER)
MIDDLING = 2


def choose_command(outlook: Outlook, lexicon: Lexicon, level: int = MIDDLING) -> Command:
    if level not in LEVELS:
        raise ValueError(f"A bot's level is one of {LEVELS}, not {level!r}")
    if level == MASTER:
        return master.choose(outlook, lexicon)
    if level == EXPERT:
        return expert.choose(outlook, lexicon)
    return AMATEURS[level].choose(outlook, lexicon)
