"""Programs stay out of the games that rank people, unless staff have admitted their key."""

from datetime import datetime

from accounts.api.keys import check_may_compete
from accounts.api.models import ApiKey
from games import actions
from games.access import seat_or_refuse
from games.models import Game, Source
from games.referees import Json


def check_may_play(key: ApiKey, game: Game) -> None:
    if game.is_rated or game.source != Source.FREE:
        check_may_compete(key)


def submit(
    key: ApiKey, game: Game, *, number: int, command: str, arrived_at: datetime | None = None
) -> Json:
    # Read afresh: a table may stop being rated while a socket waits at it.
    game = Game.objects.get(pk=game.pk)
    seat_or_refuse(game, key.player)
    check_may_play(key, game)
    return actions.submit(key.player, game, number=number, command=command, arrived_at=arrived_at)
