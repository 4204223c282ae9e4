"""A player's own games, on the pages around them."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from accounts.chat.reading import Line, lines_by_reader, lines_of, on_show

from .alerts import Alert, alerts_of
from .live import Part, Viewers, read_once, register
from .models import UNFINISHED, Kind, Seat
from .news import MINE, SEALS, TURN
from .own_games import OwnSeat, avoided_by, unseen_seats
from .referees import Json

LINES_SHOWN = 6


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


@register
class Talk(Part):
    """What the two players of a table have written. The subject is the game's code."""

    name, template, topics, subjects = "talk", "games/talk.html#lines", (MINE,), r"\w{10}"

    class State(NamedTuple):
        code: str
        lines: tuple[Line, ...]
        reader_id: int

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        messages = on_show(evening=None, game_code=self.subject)
        if not (latest := lines_of(messages[:LINES_SHOWN])):
            return {}
        seated = Seat.objects.filter(game__code=self.subject, player__in=viewers.ids)
        readers = list(seated.values_list("player", flat=True))
        seen = lines_by_reader(latest, readers, avoided_by(viewers))
        return {each: self.State(self.subject, lines, each) for each, lines in seen.items()}
