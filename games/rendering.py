import json

from .models import Game
from .referees import Json, referee_of


def table_context(game: Game, view: Json, shown: Json | None = None) -> Json:
    """Return the context that draws a view: all of it, or only what differs from `shown`."""
    return {
        "view": view,
        "state": json.dumps({**view, "moves": view["moves"][-1:]}, separators=(",", ":")),
        "is_whole": shown is None,
        **referee_of(game).drawing(view, shown),
    }
