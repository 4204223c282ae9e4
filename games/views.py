from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.blocks import block
from accounts.chat import writing
from accounts.models import Player
from accounts.shared.http import PlayerRequest, action_view
from accounts.shared.refusals import Refusal

from . import talk
from .access import seat_or_refuse, viewpoint
from .actions import note_end_seen, note_opened
from .models import Game, Kind
from .referees import reloaded
from .rendering import render_page


@never_cache
@login_not_required
def game_page(request: HttpRequest, code: str) -> HttpResponse:
    player = request.user if isinstance(request.user, Player) else None
    game = Game.objects.filter(code=code).first()
    if game and game.started_at is None and not (player and game.seat_of(player)):
        # allauth's name for where signing up or in leads back to.
        context = {"game": reloaded(game), "redirect_field_value": request.path}
        return render(request, f"{game.kind}/invitation.html", context)
    if player is None:
        return redirect_to_login(request.path)
    if game is None:
        raise Http404
    try:
        return _table(request, reloaded(game), player)
    except Refusal as refusal:
        return render(request, "403.html", {"exception": refusal.message}, status=403)


def _table(request: HttpRequest, game: Game, player: Player) -> HttpResponse:
    seat = viewpoint(game, player)
    # A browser may fetch a page on the guess that it will be wanted.
    if "prefetch" not in request.headers.get("Sec-Purpose", ""):
        game = note_opened(game, seat)
    if seat and game.is_over:
        note_end_seen(game, seat.index)
    return render_page(request, game, seat)


@action_view(back_to="home")
def block_opponent(request: PlayerRequest, code: str) -> HttpResponse:
    game = get_object_or_404(Game, code=code)
    opponent = game.opponent_of(seat_or_refuse(game, request.user))
    # The player stays at the table, where their clock may be running.
    if opponent and opponent.player:
        block(request.user, opponent.player)
        if request.htmx:
            message = _("%s ne peut plus vous parler, vous défier ni vous rejoindre.")
            return HttpResponse(escape(message % opponent.player))
    return redirect(game)


@require_POST
def write(request: PlayerRequest, code: str) -> HttpResponse:
    """Answer with the refusal, if there is one. The message itself comes over the socket."""
    game = get_object_or_404(Game, code=code, seats__player=request.user)
    try:
        talk.write(request.user, game, request.POST.get("text", ""))
    except Refusal as refusal:
        return HttpResponse(escape(refusal.message))
    return HttpResponse(headers={"HX-Trigger": "talk:sent"})


@require_POST
def report(request: PlayerRequest, message_id: int) -> HttpResponse:
    try:
        writing.report(request.user, message_id)
    except Refusal as refusal:
        return HttpResponse(escape(refusal.message))
    return HttpResponse(escape(_("Merci, l’équipe lira ce message.")))


def my_games(request: PlayerRequest) -> HttpResponse:
    kind = request.GET.get("kind")
    return render(request, "games/my_games.html", {"kind": kind if kind in Kind.values else ""})
