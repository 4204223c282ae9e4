"""The results of a room or of a day, over the turns that have ended."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, QuerySet

from accounts.models import Player
from accounts.names import PlayerName
from games.chevalet.engine.duplicate import Game, Turn

from .access import check_may_read, check_may_read_day
from .days import ranked_on
from .models import Answer, Correction, Draw, Mode, Participant, Room
from .scoring import FEWEST_FOR_A_SOLO, percentage, rank_of


class Line(NamedTuple):
    id: int
    room: str
    rank: int
    # A guest on paper has only a name.
    player: PlayerName | None
    name: str
    is_on_paper: bool
    total: int
    negative: int
    percentage: float
    tops_found: int
    solos: int
    time_used: timedelta


class EndedTurn(NamedTuple):
    """One turn, as a sheet lists it."""

    number: int
    turn: Turn
    running_total: int
    found_by: int


@dataclass
class Results:
    draw: Draw
    turn_count: int
    participants: QuerySet[Participant]
    # None for a game of the day.
    room: Room | None = None

    @property
    def game(self) -> Game:
        """The game with none of its secret turns."""
        return Game(self.draw.game.variant, self.draw.game.turns[: self.turn_count])

    @property
    def tops_total(self) -> int:
        return self.game.total

    @property
    def is_topping(self) -> bool:
        return bool(self.room and self.room.mode == Mode.TOPPING)

    @property
    def answers(self) -> QuerySet[Answer]:
        return Answer.objects.filter(participant__in=self.participants, number__lte=self.turn_count)

    @cached_property
    def lines(self) -> list[Line]:
        fields = ("id", "room__code", "player__username", "name", "is_on_paper", "total")
        rows = self.participants.order_by("-total", "pk").values_list(
            *fields, "tops_found", "solos", "time_used"
        )
        totals, tops = [row[5] for row in rows][::-1], self.tops_total
        return [
            Line(
                *(pk, code, rank_of(total, totals)),
                *(PlayerName(username), str(PlayerName(username))) if username else (None, name),
                *(is_on_paper, total, total - tops, percentage(total, tops), *rest),
            )
            for pk, code, username, name, is_on_paper, total, *rest in rows
        ]

    @cached_property
    def has_solos(self) -> bool:
        return self.room is not None and len(self.lines) >= FEWEST_FOR_A_SOLO

    @cached_property
    def corrections(self) -> QuerySet[Correction]:
        corrections = Correction.objects.filter(participant__in=self.participants).order_by("pk")
        return corrections.select_related("participant__player", "made_by")

    def line_with(self, participant_id: int | None) -> Line | None:
        return next((line for line in self.lines if line.id == participant_id), None)

    def line_of(self, player: Player) -> Line | None:
        return next((it for it in self.lines if it.player == PlayerName(player.username)), None)

    @cached_property
    def turns(self) -> list[EndedTurn]:
        tops = self.answers.filter(is_top=True).values_list("number").annotate(Count("pk"))
        found_by, total, turns = dict(tops), 0, []
        for number, turn in enumerate(self.game.turns, start=1):
            total += turn.top.score
            turns.append(EndedTurn(number, turn, total, found_by.get(number, 0)))
        return turns

    def answers_of(self, line: Line) -> list[Answer | None]:
        answers = {it.number: it for it in self.answers.filter(participant=line.id)}
        return [answers.get(number) for number in range(1, self.turn_count + 1)]


def results_of_room(player: Player, room: Room) -> Results:
    """A game of the day that is ranked has the results of its whole day."""
    check_may_read(player, room)
    if room.is_ranked:
        return results_of_day(player, room.draw)
    return Results(room.draw, room.turns_ended, room.participants.all(), room)


def results_of_day(player: Player, draw: Draw) -> Results:
    assert draw.evening
    check_may_read_day(player, draw)
    return Results(draw, len(draw.game.turns), ranked_on(draw.evening))
