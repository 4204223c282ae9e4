from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from .events import whole_view_of
from .models import Game, Seat
from .referees import Json, referee_of


def render_page(
    request: HttpRequest,
    game: Game,
    seat: Seat | None,
    *,
    is_live: bool = True,
    extra_context: Json | None = None,
) -> HttpResponse:
    """Draw a game for a seat or a spectator. A page that is not live opens no socket."""
    referee, view = referee_of(game), whole_view_of(game, seat)
    context = {"game": game, "first_view": for_scripts(view), "is_live": is_live}
    context |= table_context(game, view) | referee.page_context(game) | (extra_context or {})
    return render(request, referee.page_template, context)


def table_context(game: Game, view: Json, shown: Json | None = None) -> Json:
    """Return the context that draws a view: all of it, or only what differs from `shown`."""
    return {"view": view, "is_whole": shown is None, **referee_of(game).drawing(view, shown)}


def for_scripts(view: Json) -> Json:
    """The list of moves reaches the page as HTML; its scripts need only the last one."""
    return {**view, "moves": view["moves"][-1:]}
