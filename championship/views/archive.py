"""The list of closed rounds, their games, and the draws of all."""

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.shared.http import PlayerRequest, action_view
from accounts.shared.rate_limits import spend
from championship import boards
from championship.models import Round, Standing
from championship.placings import placings_of
from championship.ranking import PODIUM, may_see_ranking
from games.chevalet.engine import FRENCH
from games.models import Game
from games.referees import reloaded
from games.rendering import render_page

from .today import kind_or_404

ROUNDS_A_PAGE = 20


def archive(request: PlayerRequest, kind: str) -> HttpResponse:
    rounds = Round.objects.filter(kind=kind_or_404(kind)).closed()
    page = Paginator(rounds, ROUNDS_A_PAGE).get_page(request.GET.get("page"))
    standings: list[Standing] = []
    if may_see_ranking(request.user, kind):
        shown = Standing.objects.filter(Q(rank=1) | Q(player=request.user), round__in=list(page))
        standings = list(shown.select_related("player"))
    winners = {standing.round_id: standing for standing in standings if standing.rank == 1}
    mine = {
        standing.round_id: standing for standing in standings if standing.player == request.user
    }
    rows = [(round_, winners.get(round_.pk), mine.get(round_.pk)) for round_ in page]
    context = {"kind": kind_or_404(kind), "page": page, "rows": rows}
    return render(request, "championship/archive.html", context)


def round_of_game(request: PlayerRequest, code: str) -> HttpResponse:
    return redirect(_round_of(get_object_or_404(Game, code=code)))


def placing(request: PlayerRequest, code: str) -> HttpResponse:
    """An attempt's end screen is drawn by a socket, which reads nothing of the round."""
    attempt = get_object_or_404(request.user.attempts.exclude(ended_at=None), game__code=code)
    context = {"attempt": placings_of([attempt.game_id])[attempt.game_id]}
    return render(request, "championship/attempt.html#line", context)


def _round_of(game: Game) -> Round:
    if game.is_training:
        return get_object_or_404(Round.objects.practised_in(game))
    return get_object_or_404(Round, attempts__game=game)


def replay(request: PlayerRequest, round_id: int, rank: int) -> HttpResponse:
    # A standing has a rank only once its round has closed.
    standings = get_object_or_404(Round, pk=round_id).standings
    standing = get_object_or_404(standings, rank=rank, rank__lte=PODIUM)
    if not may_see_ranking(request.user, standing.round.kind):
        raise PermissionDenied(_("Terminez d’abord une partie dans ce championnat."))
    game = reloaded(standing.attempt.game)
    return render_page(request, game, None, is_live=False, extra_context={"standing": standing})


@action_view(back_to="home")
def practise(request: PlayerRequest, round_id: int) -> HttpResponse:
    spend("new_games", request.user.pk)
    return redirect(boards.start_practice(request.user, get_object_or_404(Round, pk=round_id)))


@action_view(back_to="home")
def practise_again(request: PlayerRequest, code: str) -> HttpResponse:
    game = get_object_or_404(Game, code=code, seats__player=request.user)
    return practise(request, _round_of(game).pk)


def draw(request: PlayerRequest, round_id: int) -> HttpResponse:
    round_ = get_object_or_404(Round, pk=round_id)
    context = {"round": round_, "layout": boards.layout_of(round_), "tiles": FRENCH.tiles}
    return render(request, "championship/draw.html", context)
