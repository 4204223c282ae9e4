"""Tile sets. A joker is "?" on a rack and a lower-case letter on the board."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

JOKER = "?"
RACK_SIZE = 7
# For a bingo: all seven tiles laid in one turn.
FULL_RACK_BONUS = 50


@dataclass(frozen=True, slots=True, eq=False)
class TileSet:
    # Every tile, sorted: the order that a bag's shuffle starts from.
    tiles: str
    values: Mapping[str, int]

    @classmethod
    def by_value(cls, groups: Mapping[int, str]) -> Self:
        """Build a set from letters and their counts, by value: {10: "K1 W1"}."""
        entries = [(v, e[0], int(e[1:])) for v, group in groups.items() for e in group.split()]
        return cls(
            tiles="".join(sorted(letter * count for _, letter, count in entries)),
            values={letter: value for value, letter, _ in entries},
        )

    def value(self, tiles: Iterable[str]) -> int:
        return sum(self.values.get(tile, 0) for tile in tiles)


FRENCH = TileSet.by_value(
    {
        0: "?2",
        1: "A9 E15 I8 L5 N6 O6 R6 S6 T6 U6",
        2: "D3 G2 M3",
        3: "B2 C2 P2",
        4: "F2 H2 V2",
        8: "J1 Q1",
        10: "K1 W1 X1 Y1 Z1",
    }
)

ENGLISH = TileSet.by_value(
    {
        0: "?2",
        1: "A9 E12 I9 L4 N6 O8 R6 S4 T6 U4",
        2: "D4 G3",
        3: "B2 C2 M2 P2",
        4: "F2 H2 V2 W2 Y2",
        5: "K1",
        8: "J1 X1",
        10: "Q1 Z1",
    }
)


def as_on_rack(letters: Iterable[str]) -> str:
    return "".join(JOKER if letter.islower() else letter for letter in letters)


def without(tiles: str, removed: Iterable[str]) -> str:
    """Return the tiles less one of each removed tile that they hold."""
    for tile in removed:
        tiles = tiles.replace(tile, "", 1)
    return tiles
