import re
from dataclasses import dataclass
from typing import Self

from .errors import UnreadableMove

COLUMNS = "12345678"
CELLS = "abcd"
FOUNDATION = "h"

NOTATION = re.compile(r"([1-8a-dh])([1-8a-dh])(?:v([1-9a-d]))?")


@dataclass(frozen=True, slots=True)
class Move:
    source: str
    destination: str
    # None leaves it to the position: the run that fits onto a card, or else one card.
    count: int | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        match = NOTATION.fullmatch(text) if isinstance(text, str) else None
        if match is None:
            raise UnreadableMove
        source, destination, count = match.groups()
        return cls(source, destination, int(count, 16) if count else None)

    def __str__(self) -> str:
        count = "" if self.count is None else f"v{self.count:x}"
        return f"{self.source}{self.destination}{count}"
