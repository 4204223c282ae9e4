"""A game with its history, and the commands that act on it."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from .errors import GameOver, NoSuchMoment
from .moves import Move
from .position import Position
from .progress import Progress

QUIT = "quit"
AUTO_PLAY = "+"
# Stored games depend on it.
TURNS_A_CHECKPOINT = 32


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


class Checkpoint(NamedTuple):
    """A moment of the line to replay from. Its position stays text until it is needed."""

    position: str
    moves: int

    @classmethod
    def of(cls, progress: Progress) -> Self:
        return cls(str(progress.position), progress.moves)


@dataclass(frozen=True, slots=True)
class Record:
    opening: Position
    progress: Progress
    # The turns that lead to `progress`, then those that were undone and can be redone.
    line: tuple[str, ...] = ()
    cursor: int = 0
    # One for every TURNS_A_CHECKPOINT turns of the line. If some are missing, an undo adds them.
    checkpoints: tuple[Checkpoint, ...] = field(default=(), compare=False)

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
                checkpoints = self._checkpoints_until(self.cursor)
                if len(line) == (len(checkpoints) + 1) * TURNS_A_CHECKPOINT:
                    checkpoints += (Checkpoint.of(progress),)
                return replace(
                    self, progress=progress, line=line, cursor=len(line), checkpoints=checkpoints
                )
            case GoTo(cursor):
                if cursor > len(self.line):
                    raise NoSuchMoment
                record = self.with_checkpoints()
                progress = replace(record._progress_at(cursor), elapsed=self.progress.elapsed)
                return replace(record, progress=progress, cursor=cursor)
            case Quit():
                return replace(
                    self,
                    progress=self.progress.quit(),
                    line=self.line[: self.cursor],
                    checkpoints=self._checkpoints_until(self.cursor),
                )

    def history(self, cursor: int) -> list[Progress]:
        """Return the game as it stood at the deal, and after each turn up to `cursor`."""
        return _replayed(Progress(self.opening), self.line[:cursor])

    def with_checkpoints(self) -> Self:
        """Return the same game, with any checkpoints that its line lacks."""
        record = self
        while (cursor := (len(record.checkpoints) + 1) * TURNS_A_CHECKPOINT) <= len(self.line):
            checkpoint = Checkpoint.of(record._progress_at(cursor))
            record = replace(record, checkpoints=(*record.checkpoints, checkpoint))
        return record

    def _checkpoints_until(self, cursor: int) -> tuple[Checkpoint, ...]:
        return self.checkpoints[: cursor // TURNS_A_CHECKPOINT]

    def _progress_at(self, cursor: int) -> Progress:
        start = Progress(self.opening)
        if passed := self._checkpoints_until(cursor):
            start = Progress(Position.parse(passed[-1].position), passed[-1].moves)
        return _replayed(start, self.line[len(passed) * TURNS_A_CHECKPOINT : cursor])[-1]


def _replayed(start: Progress, turns: tuple[str, ...]) -> list[Progress]:
    history = [start]
    for turn in map(parse_turn, turns):
        history.append(history[-1].play(turn.move, elapsed=0, auto_play=turn.auto_play))
    return history
