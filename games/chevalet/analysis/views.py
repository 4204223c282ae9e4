from collections.abc import Callable
from functools import wraps

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.shared.http import PlayerRequest
from accounts.shared.refusals import Refusal
from games.chevalet.drawing import whole_board
from games.chevalet.models import ChevaletGame
from games.referees import Json

from .actions import ask_for_analysis
from .chart import chart_of
from .gcg import export_gcg, gcg_filename
from .reviews import Review, review_of
from .tries import Try, try_turn
from .wording import describe_ending, describe_try

View = Callable[[PlayerRequest, str], HttpResponse]


def game_view(view: Callable[[PlayerRequest, ChevaletGame], HttpResponse]) -> View:
    """Find the game. If the view is refused, the player reads why at a closed door."""

    @wraps(view)
    def found(request: PlayerRequest, /, code: str) -> HttpResponse:
        try:
            return view(request, get_object_or_404(ChevaletGame, code=code))
        except Refusal as refusal:
            raise PermissionDenied(refusal.message) from refusal

    return never_cache(found)


@game_view
def page(request: PlayerRequest, game: ChevaletGame) -> HttpResponse:
    review = review_of(request.user, game)
    context = _context(game, review) | whole_board(review.end.board)
    try:
        ask_for_analysis(request.user, game)
    except Refusal as refusal:
        # Past their limit, a player can still step through the game and try its turns.
        context["refusal"] = refusal.message
    context["first_view"] = {
        "turns": [{"rack": it.rack, "rows": it.rows, "points": it.points} for it in review.turns],
        "rows": review.end.board.rows,
        "scores": review.end.scores,
    }
    return render(request, "analysis/page.html", context)


@game_view
def findings(request: PlayerRequest, game: ChevaletGame) -> HttpResponse:
    if not ask_for_analysis(request.user, game):
        return HttpResponse(status=204)
    return render(request, "analysis/findings.html", _context(game, review_of(request.user, game)))


@game_view
def gcg(request: PlayerRequest, game: ChevaletGame) -> HttpResponse:
    text = export_gcg(request.user, game, for_quackle=request.GET.get("for") == "quackle")
    headers = {"Content-Disposition": content_disposition_header(True, gcg_filename(game))}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)


@require_POST
def judge(request: PlayerRequest, code: str, number: int) -> HttpResponse:
    game = get_object_or_404(ChevaletGame, code=code)
    command = request.POST.get("command", "")
    return verdict_on(lambda: try_turn(request.user, game, number=number, command=command))


def verdict_on(make_try: Callable[[], Try]) -> JsonResponse:
    try:
        tried = make_try()
    except Refusal as refusal:
        return JsonResponse({"is_refused": True, "message": refusal.message, **refusal.details})
    verdict = {"is_best": tried.is_best, "word": tried.choice.word, "message": describe_try(tried)}
    return JsonResponse(verdict)


def _context(game: ChevaletGame, review: Review) -> Json:
    return {
        "game": game,
        "review": review,
        "summaries": sorted(review.summaries, key=lambda summary: summary.seat != review.seat),
        "ending": describe_ending(game, review.end),
        "chart": chart_of(review.turns),
    }
