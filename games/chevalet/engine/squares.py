"""The grid: its size, its premium squares and their French names."""

import re
from typing import NamedTuple

SIZE = 15
ROW_NAMES = "ABCDEFGHIJKLMNO"

Square = tuple[int, int]
CENTRE: Square = (7, 7)


class Premium(NamedTuple):
    letter: int = 1
    word: int = 1


# One eighth of the board; its symmetries give the rest.
_PREMIUM_SQUARES = {
    Premium(word=3): {(0, 0), (0, 7)},
    Premium(word=2): {(1, 1), (2, 2), (3, 3), (4, 4), (7, 7)},
    Premium(letter=3): {(1, 5), (5, 5)},
    Premium(letter=2): {(0, 3), (2, 6), (3, 7), (6, 6)},
}


def _premium(row: int, col: int) -> Premium:
    folded = tuple(sorted(min(index, SIZE - 1 - index) for index in (row, col)))
    return next((kind for kind, at in _PREMIUM_SQUARES.items() if folded in at), Premium())


PREMIUMS = tuple(tuple(_premium(row, col) for col in range(SIZE)) for row in range(SIZE))


def is_on_board(square: Square) -> bool:
    return 0 <= square[0] < SIZE and 0 <= square[1] < SIZE


def square_name(square: Square) -> str:
    return f"{ROW_NAMES[square[0]]}{square[1] + 1}"


def parse_square(name: str) -> Square | None:
    match = re.fullmatch(r"([A-O])(1[0-5]|[1-9])", name)
    return (ROW_NAMES.index(match[1]), int(match[2]) - 1) if match else None
