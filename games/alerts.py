"""What cannot wait until a player next looks at their list of games."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import NamedTuple

from accounts.names import PlayerName

from .live import Viewers, read_once
from .models import DAY, BotLevel, Game, Seat, Source, Status
from .own_games import OwnSeat, avoided_by, unseen_seats

STARTED, TURN, CHALLENGE, ROOM = "started", "turn", "challenge", "room"


class Opponent(NamedTuple):
    player: PlayerName | None
    bot_level: int | None = None
    is_awaited: bool = False

    def __str__(self) -> str:
        return str(self.player or BotLevel(self.bot_level or 0).label)


class Alert(NamedTuple):
    reason: str
    code: str
    opponent: Opponent
    turn_time: timedelta | None
    move_count: int = 0
    is_rated: bool = False
    # A page that is idle goes to the game by itself.
    leads_there: bool = False
    game_clock: str = ""
    is_strict: bool = False

    @property
    def key(self) -> str:
        """Pages ring once for each."""
        return f"{self.reason}.{self.code}.{self.move_count}"

    @property
    def can_wait(self) -> bool:
        """A slow game's turn is told when it comes, and not again on each page."""
        return self.reason == TURN and not self.game_clock and (self.turn_time or DAY) >= DAY


# For what is not a `Game`. Each yields players' ids with their alerts.
alert_sources: list[Callable[[Viewers], Iterator[tuple[int, Alert]]]] = []


@read_once
def alerts_of(viewers: Viewers) -> dict[int, tuple[Alert, ...]]:
    """Return each player's, the most pressing first."""
    alerts = defaultdict(list)
    for source in (_games, *alert_sources, _challenges):
        for player_id, alert in source(viewers):
            alerts[player_id].append(alert)
    return {pk: tuple(sorted(own, key=lambda it: it.can_wait)) for pk, own in alerts.items()}


def _games(viewers: Viewers) -> Iterator[tuple[int, Alert]]:
    calling = [
        (player_id, seat)
        for player_id, seats in unseen_seats(viewers).items()
        for seat in seats
        if seat.takes_turns and (seat.is_awaited or seat.to_move == seat.place)
    ]
    if not calling:
        return
    seats = Seat.objects.filter(game__in={seat.game_id for _, seat in calling}).order_by()
    fields = ("game", "index", "player__username", "bot_level", "is_awaited")
    occupants = {
        (game_id, place): Opponent(PlayerName(name) if name else None, *rest)
        for game_id, place, name, *rest in seats.values_list(*fields)
    }
    for player_id, seat in sorted(calling, key=lambda each: _urgency(each[1])):
        opponent = occupants[seat.game_id, 1 - seat.place]
        if seat.is_awaited:
            is_called = seat.source == Source.MEETING
            yield (
                player_id,
                Alert(STARTED, seat.code, opponent, seat.turn_time, leads_there=is_called),
            )
        # A bot can be left waiting, unless a clock runs.
        elif seat.turn_time or seat.game_clock or opponent.player:
            alert = Alert(TURN, seat.code, opponent, seat.turn_time, seat.move_count)
            yield player_id, alert._replace(game_clock=seat.game_clock)


def _urgency(seat: OwnSeat) -> float:
    return seat.deadline.timestamp() if seat.deadline else float("inf")


def _challenges(viewers: Viewers) -> Iterator[tuple[int, Alert]]:
    tables = Game.objects.filter(invitee__in=viewers.ids, status=Status.WAITING)
    # Most players have none, and the join costs more than looking first.
    if not (ids := list(tables.values_list("pk", flat=True))):
        return
    hosts = Seat.objects.filter(game__in=ids, index=0).order_by("-game")
    terms = ("turn_time", "game_clock", "is_rated", "is_strict")
    fields = ("game__code", *(f"game__{name}" for name in terms))
    rows = hosts.values_list("game__invitee", "player", "player__username", *fields)
    for player_id, host_id, name, code, *values in rows:
        if host_id not in avoided_by(viewers).get(player_id, ()):
            host = Opponent(PlayerName(name))
            yield player_id, Alert(CHALLENGE, code, host, **dict(zip(terms, values, strict=True)))
