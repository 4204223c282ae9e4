"""FreeCell positions as careless players leave them, the same on every run."""

import math
import random
from collections.abc import Iterator
from functools import reduce

from games.freecell.engine import Position, deal, solve
from games.freecell.engine.deals import LAST_NUMBER
from scripts.careless import after_careless_moves

MOST_SOUND_MOVES, MOST_CARELESS_MOVES = 25, 12


def midgame_positions(count: int) -> Iterator[Position]:
    """Yield games that made moves at random, half of them after following a solution a while."""
    for seed in range(count):
        chance = random.Random(seed)
        position = deal(chance.randint(1, LAST_NUMBER))
        if seed % 2:
            sound = solve(position, seconds=math.inf).moves[: chance.randint(1, MOST_SOUND_MOVES)]
            position = reduce(Position.play, sound, position)
        yield after_careless_moves(position, chance.randint(1, MOST_CARELESS_MOVES), str(seed))
