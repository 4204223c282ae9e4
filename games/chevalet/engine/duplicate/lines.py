"""The words, squares and figures on a line of a sheet, in whatever order and with any separator."""

import csv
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
_WORD_HEADINGS = frozenset({"MOT", "MOTS", "TOP", "SOLUTION", "RETENU", "WORD"})
_HEADINGS = (
    _LABELS
    | _WORD_HEADINGS
    | {
        *("N", "NUMERO", "PLACE", "POS", "POSITION", "REF", "REFERENCE", "COORD", "COORDONNEES"),
        *("CASE", "LIGNE", "COLONNE", "SCORE", "CUMUL", "TURN", "RACK", "SQUARE", "AT"),
    }
)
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
        # In "MOT en H8", the word is the one in capitals.
        labels = sorted((text for text in texts if fold(text) in _LABELS), key=str.isupper)
        for label in labels[: max(0, len(texts) - 2)]:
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
        if len(self.texts) < 2:
            return False
        lines = (
            row if direction == "across" else col for (row, col, direction), _ in self.readings
        )
        is_central = SIZE // 2 in lines
        if (is_central and racks) or len(self.texts) > 2:
            return is_central and bool(racks)
        # With a square that fits, the rack may have a tile too many or too few.
        pairs = (self.texts, self.texts[::-1])
        return any(_spells(rack, word) for rack, word in pairs if is_central or rack in racks)


@dataclass(frozen=True, slots=True)
class Columns:
    """A spreadsheet's, as its headings give them. Others, such as remarks, are left out."""

    separator: str
    kept: tuple[int, ...]
    count: int

    @classmethod
    def under(cls, line: str) -> Self | None:
        for separator in ";\t,|":
            cells = [set(re.findall("[A-Z]+", fold(it))) for it in _cells(line, separator)]
            racks = [index for index, cell in enumerate(cells) if cell & {"TIRAGE", "RACK"}]
            words = [index for index, cell in enumerate(cells) if cell & _WORD_HEADINGS]
            kept = tuple(index for index, cell in enumerate(cells) if not cell or cell & _HEADINGS)
            if racks and words and racks != words and not Line.read(line).readings:
                return cls(separator, kept, len(cells))
        return None

    def of(self, line: str) -> str:
        cells = _cells(line, self.separator)
        return " ".join(cells[it] for it in self.kept) if len(cells) == self.count else line


def _spells(rack: str, word: str) -> bool:
    lacking = without(fold(re.sub("[()]", "", word)), fold(rack))
    return len(lacking) <= rack.count(JOKER) + (len(tiles_of(rack)) == RACK_SIZE - 1)


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator), [])


def _is_column(token: str) -> bool:
    return token.isdecimal() and 1 <= _figure(token) <= SIZE


def _figure(token: str) -> int:
    # Python refuses to read thousands of digits, and no figure of a game has ten.
    return int(token[:10])
