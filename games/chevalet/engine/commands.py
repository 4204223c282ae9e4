"""What a seat can do, and the text that stands for it in messages and in stored games."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from . import errors
from .board import Tiles
from .squares import Square, parse_square, square_name


@dataclass(frozen=True, slots=True)
class Lay:
    tiles: tuple[tuple[Square, str], ...]

    @classmethod
    def of(cls, tiles: Tiles) -> Self:
        return cls(tuple(sorted(tiles.items())))

    def __str__(self) -> str:
        return " ".join(["lay", *(f"{square_name(at)}={letter}" for at, letter in self.tiles)])


@dataclass(frozen=True, slots=True)
class Exchange:
    tiles: str

    def __str__(self) -> str:
        return f"exchange {''.join(sorted(self.tiles))}"


class Act(StrEnum):
    PASS = "pass"  # noqa: S105
    TIMEOUT = "timeout"
    RESIGN = "resign"
    CALL_OFF = "call-off"


Command = Lay | Exchange | Act


def parse_command(text: str) -> Command:
    """Read "lay H8=O H9=n", "exchange ?KW", "pass", "timeout", "resign" or "call-off"."""
    match text.split():
        case ["lay", *tiles]:
            return _parse_lay(tiles)
        case ["exchange"]:
            raise errors.NothingToExchange
        case ["exchange", tiles_given] if re.fullmatch(r"[A-Z?]{1,7}", tiles_given):
            return Exchange(tiles_given)
        case [word] if word in list(Act):
            return Act(word)
    raise errors.UnreadableCommand


def _parse_lay(entries: list[str]) -> Lay:
    tiles: dict[Square, str] = {}
    for entry in entries:
        name, equals, letter = entry.partition("=")
        if not equals:
            raise errors.UnreadableCommand
        if (square := parse_square(name)) is None:
            raise errors.OffTheBoard
        # Real tiles come with their letter, so anything else is a joker badly named.
        if not re.fullmatch(r"[A-Za-z]", letter):
            raise errors.UnnamedJoker
        if square in tiles:
            raise errors.SquareTaken
        tiles[square] = letter
    return Lay.of(tiles)
