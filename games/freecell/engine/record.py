"""A game with its history, and the commands that act on it."""

import re
from dataclasses import dataclass, replace
from typing import Self

from .errors import GameOver, NoSuchMoment
from .moves import Move
from .position import Position
from .progress import Progress

QUIT = "quit"
AUTO_PLAY = "+"


@dataclass(frozen=True, slots=True)
class Turn:
    """A move, and whether auto-play follows it. That is written as a final "+"."""

    move: Move
    auto_play: bool

    def __str__(self) -> str:
        return f"{self.move}{AUTO_PLAY * self.auto_play}"


@dataclass(frozen=True, slots=True)
class GoTo:
    """Undo or redo, to just after this many turns of the line."""

    cursor: int

    def __str__(self) -> str:
        return f"goto {self.cursor}"


@dataclass(frozen=True, slots=True)
class Quit:
    def __str__(self) -> str:
        return QUIT


Command = Turn | GoTo | Quit


def parse_turn(text: str) -> Turn:
    return Turn(Move.parse(text.removesuffix(AUTO_PLAY)), text.endswith(AUTO_PLAY))


def parse_command(text: str) -> Command:
    if text == QUIT:
        return Quit()
    if match := re.fullmatch(r"goto (0|[1-9][0-9]{0,5})", text):
        return GoTo(int(match[1]))
    return parse_turn(text)


@dataclass(frozen=True, slots=True)
class Record:
    opening: Position
    progress: Progress
    # The turns that lead to `progress`, then those that were undone and can be redone.
    line: tuple[str, ...] = ()
    cursor: int = 0

    @classmethod
    def after(cls, opening: Position, line: tuple[str, ...] = ()) -> Self:
        return cls(opening, Progress(opening), line).apply(GoTo(len(line)), elapsed=0)

    def apply(self, command: Command, *, elapsed: int) -> Self:
        if self.progress.is_over:
            raise GameOver
        match command:
            case Turn(move, auto_play):
                progress = self.progress.play(move, elapsed=elapsed, auto_play=auto_play)
                line = (*self.line[: self.cursor], str(command))
                return replace(self, progress=progress, line=line, cursor=len(line))
            case GoTo(cursor):
                if cursor > len(self.line):
                    raise NoSuchMoment
                progress = replace(self.history(cursor)[-1], elapsed=self.progress.elapsed)
                return replace(self, progress=progress, cursor=cursor)
            case Quit():
                return replace(self, progress=self.progress.quit(), line=self.line[: self.cursor])

    def history(self, cursor: int) -> list[Progress]:
        """Return the game as it stood at the deal, and after each turn up to `cursor`."""
        history = [Progress(self.opening)]
        for turn in map(parse_turn, self.line[:cursor]):
            history.append(history[-1].play(turn.move, elapsed=0, auto_play=turn.auto_play))
        return history
