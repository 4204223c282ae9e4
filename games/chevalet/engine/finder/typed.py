"""From what a player types to what can be searched for."""

import re
from enum import Enum, auto
from string import ascii_uppercase

from ..spelling import LONGEST_WORD, fold
from ..tiles import JOKER

ANY_LETTERS = "*"
LONGEST_TEXT = 100


class Flaw(Enum):
    EMPTY = auto()
    LONG_TEXT = auto()
    TOO_MANY_LETTERS = auto()
    STRAY_SIGN = auto()


class Unreadable(ValueError):
    def __init__(self, flaw: Flaw, sign: str = "") -> None:
        super().__init__(f"{flaw.name} {sign}".strip())
        self.flaw, self.sign = flaw, sign


def read_word(text: str) -> str:
    return _read(text, signs="")


def read_letters(text: str) -> str:
    return _read(text, signs=JOKER)


def read_pattern(text: str) -> str:
    return re.sub(r"\*+", ANY_LETTERS, _read(text, signs=JOKER + ANY_LETTERS))


def _read(text: str, signs: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Unreadable(Flaw.LONG_TEXT)
    text = "".join(text.split())
    for sign in text:
        if fold(sign).strip(ascii_uppercase + signs):
            raise Unreadable(Flaw.STRAY_SIGN, sign)
    if not (text := fold(text)):
        raise Unreadable(Flaw.EMPTY)
    if len(text.replace(ANY_LETTERS, "")) > LONGEST_WORD:
        raise Unreadable(Flaw.TOO_MANY_LETTERS)
    return text
