"""What a meeting's pages and the API show of it, as plain values."""

from datetime import datetime
from typing import NamedTuple

from accounts.names import PlayerName
from games.chevalet.duplicate.models import Room
from games.chevalet.duplicate.scoring import rank_of

from .marks import marks_in, names_of, standings_in
from .meetings import has_begun, present
from .models import Meeting, Table


class TableLine(NamedTuple):
    id: int
    number: int
    first_id: int
    first: PlayerName
    second_id: int | None
    second: PlayerName | None
    first_score: int | None
    second_score: int | None
    outcome: str
    # Of its game, if it has one.
    code: str | None
    status: str | None

    @property
    def awaits_result(self) -> bool:
        return self.second is not None and not self.outcome


class RoundLine(NamedTuple):
    id: int
    number: int
    has_started: bool
    tables: tuple[TableLine, ...]

    @property
    def is_over(self) -> bool:
        return self.has_started and not any(table.awaits_result for table in self.tables)

    @property
    def players(self) -> list[tuple[int, PlayerName]]:
        seats = [it for t in self.tables for it in ((t.first_id, t.first), (t.second_id, t.second))]
        return sorted(((pk, name) for pk, name in seats if pk and name), key=lambda it: str(it[1]))


class StandingLine(NamedTuple):
    rank: int
    player_id: int
    player: PlayerName
    mark: float
    # In paired rounds.
    wins: float | None = None
    difference: int | None = None
    byes: int = 0
    missed: int = 0


class GameLine(NamedTuple):
    code: str
    is_over: bool
    host_id: int


class Board(NamedTuple):
    id: int
    is_duplicate: bool
    starts_at: datetime
    is_closed: bool
    has_begun: bool
    rounds_planned: int
    present: tuple[tuple[int, PlayerName], ...]
    rounds: tuple[RoundLine, ...]
    games: tuple[GameLine, ...]
    standings: tuple[StandingLine, ...]

    @property
    def last_round(self) -> RoundLine | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def running_game(self) -> GameLine | None:
        return next((game for game in self.games if not game.is_over), None)


def board_of(meeting: Meeting) -> Board:
    rooms = Room.objects.filter(meeting_game__meeting=meeting).order_by("pk")
    return Board(
        *(meeting.pk, meeting.is_duplicate, meeting.starts_at, meeting.closed_at is not None),
        *(has_begun(meeting), meeting.rounds_planned),
        present=tuple((it.player_id, PlayerName(it.player.username)) for it in present(meeting)),
        rounds=_rounds(meeting),
        games=tuple(
            GameLine(it.code, it.is_over, it.host_id) for it in rooms if it.number or not it.is_over
        ),
        standings=_by_mark(meeting) if meeting.is_duplicate else _by_wins(meeting),
    )


def _rounds(meeting: Meeting) -> tuple[RoundLine, ...]:
    rows = Table.objects.filter(round__meeting=meeting).values_list(
        *("round", "pk", "number", "first", "first__username", "second", "second__username"),
        *("first_score", "second_score", "outcome", "game__code", "game__status"),
    )
    tables = [
        (round_id, TableLine(pk, number, a, PlayerName(one), b, other and PlayerName(other), *rest))
        for round_id, pk, number, a, one, b, other, *rest in rows
    ]
    return tuple(
        RoundLine(
            *(it.pk, it.number, it.started_at is not None),
            tuple(table for round_id, table in tables if round_id == it.pk),
        )
        for it in meeting.rounds.all()
    )


def _by_wins(meeting: Meeting) -> tuple[StandingLine, ...]:
    lines = standings_in([meeting.pk]).get(meeting.pk, [])
    names = names_of([line.player for line in lines])
    return tuple(
        StandingLine(
            it.rank,
            it.player,
            names[it.player],
            it.mark,
            it.wins,
            it.difference,
            it.byes,
            it.missed,
        )
        for it in lines
    )


def _by_mark(meeting: Meeting) -> tuple[StandingLine, ...]:
    marks = marks_in([meeting.pk]).get(meeting.pk, {})
    rising = sorted(marks.values())
    lines = [
        StandingLine(rank_of(marks[pk], rising), pk, name, marks[pk])
        for pk, name in names_of(marks).items()
    ]
    return tuple(sorted(lines, key=lambda line: line.rank))
