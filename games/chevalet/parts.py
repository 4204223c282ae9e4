from collections.abc import Hashable, Mapping

from games.live import Part, Viewers, register
from games.news import TABLES
from games.own_games import avoided_by
from games.referees import Json

from .lobby import Lobby, lobbies_of, tables_with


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
