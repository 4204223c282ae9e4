from collections.abc import Hashable, Mapping
from typing import NamedTuple

from games.live import Part, Viewers, register
from games.models import Status
from games.news import MINE, TABLES
from games.own_games import avoided_by, unseen_seats
from games.referees import Json

from .actions import can_start
from .lobby import Lobby, lobbies_of, tables_with
from .models import ChevaletGame


@register
class Tables(Part):
    name, template, topics = "tables", "chevalet/lobby.html#tables", (TABLES,)

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        return lobbies_of(viewers.ids, avoided_by(viewers))

    def context(self, state: Lobby, viewers: Viewers) -> Json:
        games = list(tables_with([*state.waiting, *state.running]))
        return {
            "tables": [game for game in games if game.pk in state.waiting],
            "watchable": [game for game in games if game.pk in state.running],
        }


@register
class EmptySeat(Part):
    """What a table's link offers. The subject is the game's code."""

    name, template = "empty-seat", "chevalet/invitation.html#seat"
    topics, subjects = (TABLES, MINE), r"\w{10}"

    class State(NamedTuple):
        code: str
        offer: str
        is_challenged: bool

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        game = ChevaletGame.objects.filter(code=self.subject).defer("state").first()
        if game is None:
            return {}
        return {
            each: self.State(game.code, self.offer(game, each), each == game.invitee_id)
            for each in viewers.ids
        }

    def offer(self, game: ChevaletGame, player_id: int) -> str:
        if any(seat.player_id == player_id for seat in game.table):
            return "seated"
        if game.status != Status.WAITING:
            return "taken" if game.started_at else "closed"
        if game.invitee_id not in (None, player_id):
            return "reserved"
        host = game.table[0].player
        return "free" if host and can_start(game, host) else "host_away"


@register
class Looking(Part):
    """Says that « Jouer » is still looking for an opponent."""

    name, template, topics = "looking", "chevalet/lobby.html#looking", (MINE,)

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        return {
            player_id: True
            for player_id, seats in unseen_seats(viewers).items()
            if any(seat.is_quick and seat.status == Status.WAITING for seat in seats)
        }

    def context(self, state: bool, viewers: Viewers) -> Json:
        return {}
