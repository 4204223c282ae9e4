"""What the tiles that a play leaves on the rack are worth, in hundredths of a point.

The weights rate a full rack. A leave is worth the mean of the racks that it may become, given
the tiles still unseen: so a Q is worth less once the Us are gone.
"""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import comb
from pathlib import Path
from typing import Self

from ..generator.hands import parts_of
from ..tiles import JOKER, RACK_SIZE

WEIGHTS_FILE = Path(__file__).parent / "weights" / "tiles.json"
VOWELS = frozenset("AEIOUY")


@dataclass(frozen=True, slots=True)
class Weights:
    """A rack's rating adds a weight for each tile, each pair of tiles, and its count of vowels."""

    tiles: dict[str, int]
    # By one tile then the other, both ways round.
    pairs: dict[str, dict[str, int]]
    vowels: list[int]

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text))

    def rating(self, rack: str) -> int:
        return (
            sum(self.tiles[tile] for tile in rack)
            + sum(self.pairs[first][second] for first, second in combinations(rack, 2))
            + self.vowels[sum(tile in VOWELS for tile in rack)]
        )


@cache
def learned_weights() -> Weights:
    """Return what scripts/train_bot learned."""
    return Weights.from_json(WEIGHTS_FILE.read_text(encoding="ascii"))


class Leaves(dict[str, int]):
    """By sorted leave, worked out on first use: how much better it is than seven new tiles."""

    def __init__(self, weights: Weights, unseen: str) -> None:
        if len(unseen) < RACK_SIZE:
            # Only in a position made up: in a game, the other rack is full while the bag lasts.
            unseen *= RACK_SIZE
        self.weights, self.pool = weights, len(unseen)
        self.pool_vowels = sum(tile in VOWELS for tile in unseen)
        counts = Counter(unseen)
        # Sums over the unseen tiles, divided last so that all stays in integers.
        self.with_pool = {
            tile: sum(partners[other] * count for other, count in counts.items())
            for tile, partners in weights.pairs.items()
        }
        self.pool_tiles = sum(weights.tiles[tile] for tile in unseen)
        self.pool_pairs = sum(self.with_pool[tile] - weights.pairs[tile][tile] for tile in unseen)
        self._balances: dict[tuple[int, int], int] = {}
        self._kept_sums = {"": (0, 0, 0)}
        self._fresh_rack = self._mean_rating("")

    def __missing__(self, leave: str) -> int:
        self[leave] = worth = self._mean_rating(leave) - self._fresh_rack
        return worth

    def best_to_keep(self, rack: str) -> str:
        """Return what to keep of a sorted rack in an exchange, which never gives up a joker."""
        parts = (part for part in parts_of(rack)[:-1] if part.count(JOKER) == rack.count(JOKER))
        return max(parts, key=self.__getitem__, default="")

    def _mean_rating(self, leave: str) -> int:
        rating, with_pool, vowels = self._kept(leave)
        drawn, pool = RACK_SIZE - len(leave), self.pool
        return (
            rating
            + drawn * (self.pool_tiles + with_pool) // pool
            + comb(drawn, 2) * self.pool_pairs // (pool * (pool - 1))
            + self._balance(vowels, drawn)
        )

    def _kept(self, leave: str) -> tuple[int, int, int]:
        """Return the leave's own weights, those of its pairs with the pool, and its vowels."""
        if leave not in self._kept_sums:
            others, tile = leave[:-1], leave[-1]
            rating, with_pool, vowels = self._kept(others)
            pairs = sum(map(self.weights.pairs[tile].__getitem__, others))
            self._kept_sums[leave] = (
                rating + self.weights.tiles[tile] + pairs,
                with_pool + self.with_pool[tile],
                vowels + (tile in VOWELS),
            )
        return self._kept_sums[leave]

    def _balance(self, vowels: int, drawn: int) -> int:
        """Return the mean weight of the count of vowels, over every possible draw."""
        if (vowels, drawn) not in self._balances:
            others = self.pool - self.pool_vowels
            self._balances[vowels, drawn] = sum(
                self.weights.vowels[vowels + more]
                * comb(self.pool_vowels, more)
                * comb(others, drawn - more)
                for more in range(drawn + 1)
            ) // comb(self.pool, drawn)
        return self._balances[vowels, drawn]
