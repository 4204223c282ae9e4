from .models import Game
from .referees import Json, referee_of


def table_context(game: Game, view: Json, shown: Json | None = None) -> Json:
    """Return the context that draws a view: all of it, or only what differs from `shown`."""
    return {"view": view, "is_whole": shown is None, **referee_of(game).drawing(view, shown)}


def for_scripts(view: Json) -> Json:
    """The list of moves reaches the page as HTML; its scripts need only the last one."""
    return {**view, "moves": view["moves"][-1:]}
