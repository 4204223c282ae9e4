"""A player's own games, on the pages around them."""

from collections import defaultdict
from collections.abc import Hashable, Mapping

from .alerts import Alert, alerts_of
from .live import Part, Viewers, read_once, register
from .models import UNFINISHED, Kind
from .news import MINE, SEALS, TURN
from .own_games import OwnSeat, unseen_seats
from .referees import Json


@register
class MyGames(Part):
    name, template, topics = "my-games", "games/my_games.html", (MINE, TURN, SEALS)
    subjects = "|".join(["", *Kind.values])

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        return {
            player_id: (player_id, games)
            for player_id, seats in unseen_seats(viewers).items()
            if (games := tuple((seat, seat.is_late) for seat in seats if self.lists(seat)))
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
        alerts = alerts_of(viewers)
        # Each game's page has its own subject, so filter only for players alerted by that game.
        return alerts | {
            each: tuple(alert for alert in alerts[each] if alert.code != self.subject) or None
            for each in _alerted_by_game(viewers).get(self.subject, ())
        }

    def context(self, state: tuple[Alert, ...], viewers: Viewers) -> Json:
        return {"alerts": state}


@read_once
def _alerted_by_game(viewers: Viewers) -> dict[str, list[int]]:
    players = defaultdict(list)
    for player_id, alerts in alerts_of(viewers).items():
        for alert in alerts:
            players[alert.code].append(player_id)
    return players
