"""The rules of Chevalet, its lexicon, move generator and bot. Nothing here needs Django.

>>> play = Play(row=7, col=3, direction="across", word="VERbE")
>>> Board.empty().score(play)
22
>>> board = Board.empty().lay(play)
>>> [(str(play), play.score) for play in find_plays(board, "S", Lexicon(["VERBES"]))]
[('H4 VERbES', 8)]
"""

from .board import Board
from .errors import IllegalPlay
from .generator import best_plays, find_plays
from .lexicon import Lexicon
from .match import Ending, Match
from .play import Play
from .tiles import ENGLISH, FRENCH, TileSet

__all__ = [
    "ENGLISH",
    "FRENCH",
    "Board",
    "Ending",
    "IllegalPlay",
    "Lexicon",
    "Match",
    "Play",
    "TileSet",
    "best_plays",
    "find_plays",
]
