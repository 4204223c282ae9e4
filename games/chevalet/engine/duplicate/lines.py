"""The words, squares and figures on a line of a sheet, in whatever order and with any separator."""

import re
from dataclasses import dataclass
from typing import Self

from ..play import Direction
from ..spelling import fold
from ..squares import ROW_NAMES, SIZE
from ..tiles import JOKER, RACK_SIZE, without
from .game import tiles_of

# A word or a rack; a figure. A joker may stand in brackets, and "*" is one on a rack.
_TOKEN = re.compile(r"-?(?:[^\W\d_]|\([^\W\d_]\)|[?*])(?:[^\W\d_]|\([^\W\d_]\)|[?*+])*|\d+")
_LABELS = frozenset({"COUP", "TOUR", "TIRAGE", "MOT", "TOP", "EN", "PT", "PTS", "POINTS", "NO"})
_HEADINGS = _LABELS | {
    *("N", "NUMERO", "MOTS", "SOLUTION", "RETENU", "PLACE", "POSITION", "REF", "REFERENCE"),
    *("CASE", "SCORE", "CUMUL", "TURN", "RACK", "WORD", "SQUARE", "AT"),
}
_TOTALS = frozenset({"TOTAL", "CUMUL", "RELIQUAT", "RESTE", "LEFT"})

Place = tuple[int, int, Direction]


@dataclass(frozen=True, slots=True)
class Line:
    # The rack and the word, in the line's order.
    texts: tuple[str, ...]
    # Each way to read a square, with the figures that it leaves. "4 H 12" has two.
    readings: tuple[tuple[Place, tuple[int, ...]], ...]
    has_figures: bool

    @classmethod
    def read(cls, line: str) -> Self:
        line = re.sub(r"(?<=\d)[.,]0+\b|[nN][°º]", " ", re.sub(r" *\+ *", "+", line))
        matches = list(_TOKEN.finditer(line.replace("−", "-")))
        tokens = [match[0].replace("*", JOKER) for match in matches]
        texts = [token for token in tokens if len(token.lstrip("-")) > 1 and not token.isdecimal()]
        for label in [text for text in texts if fold(text) in _LABELS][: max(0, len(texts) - 2)]:
            texts.remove(label)
        readings = []
        for index, token in enumerate(tokens):
            if (row := token.lstrip("-").upper()) not in tuple(ROW_NAMES):
                continue
            for beside in (index + 1, index - 1):
                if beside in range(len(tokens)) and _is_column(tokens[beside]):
                    rest = tokens[:beside] + tokens[beside + 1 :]
                    direction: Direction = "across" if beside > index else "down"
                    place = ROW_NAMES.index(row), int(tokens[beside]) - 1, direction
                    first, second = sorted((index, beside))
                    is_joined = matches[first].end() == matches[second].start()
                    readings.append(
                        (is_joined, place, tuple(map(_figure, filter(str.isdecimal, rest))))
                    )
        # "H4 12" can only be H4.
        is_any_joined = any(is_joined for is_joined, *_ in readings)
        kept = tuple((place, rest) for joined, place, rest in readings if joined == is_any_joined)
        return cls(tuple(texts), kept, any(map(str.isdecimal, tokens)))

    @property
    def is_heading_or_total(self) -> bool:
        names = [fold(text) for text in self.texts]
        if self.readings or not names:
            return not names and not self.readings
        return names[0] in _TOTALS or (not self.has_figures and _HEADINGS.issuperset(names))

    @property
    def is_like_a_first_turn(self) -> bool:
        """Tell a first turn, even a faulty one, from a title such as "Tournoi club B2"."""
        racks = [text for text in self.texts if len(tiles_of(text)) == RACK_SIZE]
        if len(self.texts) != 2 or not racks:
            return False
        word = self.texts[1 - self.texts.index(racks[0])]
        lacking = without(fold(re.sub("[()]", "", word)), fold(racks[0]))
        middle = SIZE // 2
        return len(lacking) <= racks[0].count(JOKER) or any(
            middle == (row if direction == "across" else col)
            for (row, col, direction), _ in self.readings
        )


def _is_column(token: str) -> bool:
    return token.isdecimal() and 1 <= _figure(token) <= SIZE


def _figure(token: str) -> int:
    # Python refuses to read thousands of digits, and no figure of a game has ten.
    return int(token[:10])
