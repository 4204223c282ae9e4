"""A player's own games, on the pages around them."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from accounts.blocks import avoided_ids

from .alerts import alerts_for
from .live import Part, Viewers, read_once, register
from .models import UNFINISHED, Game, Kind, Seat, Status
from .news import MINE, TURN
from .referees import Json


class OwnSeat(NamedTuple):
    """Enough of a seat and its game to tell when they have changed."""

    game_id: int
    code: str
    kind: str
    status: str
    move_count: int
    is_awaited: bool
    deadline: datetime | None
    turn_time: timedelta | None


@read_once
def unseen_seats(viewers: Viewers) -> dict[int, list[OwnSeat]]:
    """Return the seats whose game goes on, or has ended without its player seeing it."""
    seats = Seat.objects.filter(player__in=viewers.ids, has_seen_the_end=False)
    fields = (name if hasattr(Seat, name) else f"game__{name}" for name in OwnSeat._fields)
    by_player = defaultdict(list)
    for player_id, *seat in seats.values_list("player", *fields).order_by():
        by_player[player_id].append(OwnSeat(*seat))
    return {player_id: sorted(own) for player_id, own in by_player.items()}


@read_once
def challenges(viewers: Viewers) -> list[tuple[int, int]]:
    tables = Game.objects.filter(invitee__in=viewers.ids, status=Status.WAITING)
    return sorted(tables.values_list("invitee", "pk"))


@read_once
def avoided_by(viewers: Viewers) -> dict[int, set[int]]:
    return avoided_ids(viewers.ids)


@register
class MyGames(Part):
    name, template, topics = "my-games", "games/my_games.html", (MINE, TURN)
    subjects = "|".join(["", *Kind.values])

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        return {
            player_id: (player_id, games)
            for player_id, seats in unseen_seats(viewers).items()
            if (games := tuple(seat for seat in seats if self.lists(seat)))
        }

    def lists(self, seat: OwnSeat) -> bool:
        return seat.status in UNFINISHED and self.subject in ("", seat.kind)

    def context(self, state: tuple[int, object], viewers: Viewers) -> Json:
        return {"user": viewers.players[state[0]], "kind": self.subject}


@register
class Alerts(Part):
    """On every page. The subject is the code of the game that the page shows, if any."""

    name, template, topics = "alerts", "games/alerts.html", (MINE, TURN)
    subjects = r"[\w-]{0,10}"

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        own: dict[int, list[Hashable]] = defaultdict(list)
        for player_id, seats in unseen_seats(viewers).items():
            for seat in seats:
                if has_turns(seat) and seat.status == Status.PLAYING and seat.code != self.subject:
                    own[player_id].append(seat)
        for player_id, game_id in challenges(viewers):
            own[player_id].append(game_id)
        return {player_id: (player_id, *games) for player_id, games in own.items()}

    def context(self, state: tuple[int, ...], viewers: Viewers) -> Json:
        return {"alerts": alerts_for(viewers.players[state[0]], besides=self.subject)}


def has_turns(seat: OwnSeat) -> bool:
    return seat.kind != Kind.FREECELL
