from dataclasses import dataclass, field
from typing import Literal

from .squares import ROW_NAMES, Square, square_name

Direction = Literal["across", "down"]
STEPS: dict[Direction, Square] = {"across": (0, 1), "down": (1, 0)}
CROSSWISE: dict[Direction, Direction] = {"across": "down", "down": "across"}


@dataclass(frozen=True, slots=True)
class Play:
    row: int
    col: int
    direction: Direction
    # The whole main word, tiles already on the board included. Lower case is a joker.
    word: str
    # Filled in by the generator. The board never trusts it.
    score: int = field(default=0, compare=False)

    @property
    def squares(self) -> list[Square]:
        down, across = STEPS[self.direction]
        return [(self.row + i * down, self.col + i * across) for i in range(len(self.word))]

    @property
    def coordinates(self) -> str:
        """The French way: H8 for a word across, 8H for a word down."""
        if self.direction == "across":
            return square_name((self.row, self.col))
        return f"{self.col + 1}{ROW_NAMES[self.row]}"

    def __str__(self) -> str:
        return f"{self.coordinates} {self.word}"
