"""What a player on paper hands in: a word and its square, a score, or both."""

import re
from dataclasses import dataclass

from ..errors import IllegalPlay
from ..play import Play
from .game import Turn
from .lines import Line
from .spellings import spellings

_POINTS = re.compile(r"(?<=\d)\s*(pts?|points?)\.?\s*$", re.IGNORECASE)


class BadSlip(ValueError):
    """The text names no one play."""


class UnreadableSlip(BadSlip):
    """A slip has one word and its square, such as H4 FABLE, or just a score."""


class TwoSquares(BadSlip):
    """The square can be read in two ways."""

    def __init__(self, one: str, other: str) -> None:
        super().__init__(one, other)
        self.one, self.other = one, other


@dataclass(frozen=True, slots=True)
class Slip:
    play: Play | None
    # What its player counted, if they said.
    claimed: int | None

    @property
    def score(self) -> int:
        return self.play.score if self.play else self.claimed or 0

    @property
    def is_miscounted(self) -> bool:
        return self.claimed not in (None, self.score)


def read_slip(text: str, turn: Turn) -> Slip:
    """Read "H4 FABAcEE", "fabacée h4 76" or "76", or raise BadSlip or IllegalPlay.

    A joker that is not marked goes where it gives the score claimed, or else the best one.
    """
    text = _POINTS.sub("", text).strip()
    if re.fullmatch(r"\+?[0-9]{1,4}", text):
        return Slip(None, int(text))
    line = Line.read(text)
    readings = [(place, figures) for place, figures in line.readings if len(figures) <= 1]
    if len(line.texts) != 1 or not readings:
        raise UnreadableSlip
    slips, errors = [], []
    for place, figures in readings:
        try:
            plays = spellings(turn.board, turn.tiles, line.texts[0].lstrip("-"), place)
        except IllegalPlay as error:
            errors.append(error)
        else:
            play = next((play for play in plays if play.score in figures), plays[0])
            slips.append(Slip(play, figures[0] if figures else None))
    if not slips:
        raise errors[0]
    slips = [slip for slip in slips if not slip.is_miscounted] or slips
    if len(squares := [slip.play.coordinates for slip in slips if slip.play]) > 1:
        raise TwoSquares(*squares[:2])
    return slips[0]
