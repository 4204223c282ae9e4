"""Learn what each kind of opening gives away, once the tiles have their weights."""

from games.chevalet.engine import FRENCH, Board, Lexicon
from games.chevalet.engine.bots.leaves import Leaves, Weights
from games.chevalet.engine.bots.openings import openings
from games.chevalet.engine.generator import HUNDREDTHS
from games.chevalet.engine.generator.grid import Grid

from .regression import Regression
from .self_play import self_play

GAMES = 3000
DOUBT = 100


def train(lexicon: Lexicon, weights: Weights, games: int) -> dict[str, int]:
    names = [name for name, _ in openings(Grid(Board.empty(), lexicon), FRENCH.tiles)]
    # The last weight is a constant, which no choice between plays needs.
    regression, outcomes = Regression([DOUBT] * len(names) + [1]), []
    leaves = Leaves(weights, FRENCH.tiles)
    for game in range(games):
        turns = list(self_play(f"train:board:{game}", lexicon, weights))
        # What a turn brought beyond what its rack promised is the board's doing, or luck.
        gains = [
            turn.score * HUNDREDTHS + leaves[turn.leave] - weights.rating(turn.outlook.rack)
            for turn in turns
        ]
        for mover, next_mover, gain, later_gain in zip(
            turns, turns[1:], gains[1:], gains[2:], strict=False
        ):
            found = openings(Grid(next_mover.outlook.board, lexicon), mover.outlook.unseen)
            counts = [*(count for _, count in found), 1]
            regression.add([(index, count) for index, count in enumerate(counts) if count])
            # An opening that lasts serves both in turn, the other first: half of it comes back.
            outcomes.append(gain - later_gain // 2)
    return dict(zip(names, regression.fit(outcomes), strict=False))
