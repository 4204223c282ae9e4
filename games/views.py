from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from accounts.http import PlayerRequest
from accounts.refusals import Refusal

from .actions import seat_or_refuse
from .events import whole_view_of
from .models import Game, Status
from .referees import referee_of, reloaded
from .rendering import table_context


@never_cache
def game_page(request: PlayerRequest, code: str) -> HttpResponse:
    game = reloaded(get_object_or_404(Game, code=code))
    try:
        seat = seat_or_refuse(game, request.user)
    except Refusal as refusal:
        if game.status == Status.WAITING:
            return render(request, f"{game.kind}/invitation.html", {"game": game})
        return render(request, "403.html", {"exception": refusal.message}, status=403)
    referee = referee_of(game)
    context = table_context(game, whole_view_of(game, seat))
    return render(
        request, referee.template, {"game": game, **context, **referee.page_context(game)}
    )
