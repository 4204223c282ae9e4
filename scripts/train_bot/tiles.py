"""Learn what a rack is worth.

From weights of zero, each round plays the bot against itself, then fits the weights so that a
rack's rating predicts what the bot made of it: the turn's score, plus the tiles that it kept.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement

from games.chevalet.engine import FRENCH, Lexicon
from games.chevalet.engine.bots.leaves import VOWELS, Leaves, Weights
from games.chevalet.engine.generator import HUNDREDTHS
from games.chevalet.engine.tiles import RACK_SIZE

from .regression import Features, Regression
from .self_play import self_play

ROUNDS = (150, 350, 800, 1700)
# A fit looks one turn further ahead than the weights that it starts from.
FITS_A_ROUND = 3

TILES = sorted(set(FRENCH.tiles))
PAIRS = [first + second for first, second in combinations_with_replacement(TILES, 2)]
# One unknown for each count of vowels, each tile and each pair.
FEATURES = [*map(str, range(RACK_SIZE + 1)), *TILES, *PAIRS]
INDEXES = {feature: index for index, feature in enumerate(FEATURES)}


def features_of(rack: str) -> Features:
    vowels = sum(tile in VOWELS for tile in rack)
    pairs = map("".join, combinations(rack, 2))
    return list(Counter(INDEXES[feature] for feature in (str(vowels), *rack, *pairs)).items())


def doubt(feature: str) -> int:
    """Most pairs matter little and some are rare: left free, they would learn noise."""
    if len(feature) == 1:
        return 1
    return 20 if feature[0] == feature[1] else 200


def weights_from(values: list[int]) -> Weights:
    value = dict(zip(FEATURES, values, strict=True))
    return Weights(
        tiles={tile: value[tile] for tile in TILES},
        pairs={a: {b: value[min(a + b, b + a)] for b in TILES} for a in TILES},
        vowels=values[: RACK_SIZE + 1],
    )


def train(lexicon: Lexicon, rounds: Sequence[int]) -> Iterator[Weights]:
    """Yield the weights after each round of so many games."""
    weights = weights_from([0] * len(FEATURES))
    for number, games in enumerate(rounds):
        # The first round's bot keeps tiles at random, so its turns serve only once.
        if number <= 1:
            regression, turns = Regression(list(map(doubt, FEATURES))), []
        for game in range(games):
            for outlook, score, leave in self_play(f"train:{number}:{game}", lexicon, weights):
                regression.add(features_of(outlook.rack))
                turns.append((score, leave))
        for _ in range(FITS_A_ROUND):
            leaves = Leaves(weights, FRENCH.tiles)
            merits = [score * HUNDREDTHS + leaves[leave] for score, leave in turns]
            weights = weights_from(regression.fit(merits))
        yield weights


def as_json(weights: Weights) -> str:
    """Return the weights with one line for each tile's pairs."""
    pairs = ",\n".join(f'    "{tile}": {json.dumps(row)}' for tile, row in weights.pairs.items())
    return (
        f'{{\n  "tiles": {json.dumps(weights.tiles)},\n'
        f'  "vowels": {json.dumps(weights.vowels)},\n'
        f'  "pairs": {{\n{pairs}\n  }}\n}}\n'
    )
