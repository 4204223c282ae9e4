"""The rules of FreeCell, its score and a solver. Nothing here needs Django.

>>> position = deal(617).play("7a")
>>> str(position.cells[0])
'JH'
>>> solve(position, seconds=60).verdict
'winnable'
"""

from .cards import Card
from .deals import deal, secret_deal
from .errors import IllegalMove
from .moves import Move
from .position import Position
from .progress import Progress
from .solver import Result, solve

__all__ = [
    "Card",
    "IllegalMove",
    "Move",
    "Position",
    "Progress",
    "Result",
    "deal",
    "secret_deal",
    "solve",
]
