"""How hard the first numbered deals are, read from the catalogue made by scripts/grade_deals.py."""

import secrets
from enum import StrEnum
from functools import cache
from pathlib import Path

# One letter a deal, from deal 1 on: its grade's initial, or UNGRADED. Line ends mean nothing.
CATALOGUE = Path(__file__).with_name("grades.txt")
UNGRADED = "-"


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"

    @property
    def letter(self) -> str:
        return self.value[0]


def grade_of(number: int) -> Grade | None:
    """Return the grade of a numbered deal, or None if the catalogue does not hold it."""
    letter = _letters()[number - 1 : number] if number > 0 else UNGRADED
    return next((grade for grade in Grade if grade.letter == letter), None)


def random_number(grade: Grade) -> int:
    """Return the number of a deal of this grade, whose solution has been replayed."""
    return secrets.choice(_numbers(Grade(grade)))


@cache
def _letters() -> str:
    return "".join(CATALOGUE.read_text(encoding="ascii").split())


@cache
def _numbers(grade: Grade) -> tuple[int, ...]:
    wanted = grade.letter
    return tuple(number for number, letter in enumerate(_letters(), 1) if letter == wanted)
