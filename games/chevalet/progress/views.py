from dataclasses import asdict

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.shared.http import PlayerRequest
from games.chevalet.analysis.views import verdict_on
from games.chevalet.drawing import whole_board

from . import puzzles
from .measuring import ask_to_measure

MISSES_A_PAGE = 10


@never_cache
def misses(request: PlayerRequest) -> HttpResponse:
    own = puzzles.misses_of(request.user.pk).select_related("performance")
    shows_solved = "solved" in request.GET
    pages = Paginator(own.filter(solved_at__isnull=not shows_solved), MISSES_A_PAGE)
    context = {
        "pending": ask_to_measure(request.user),
        "page": pages.get_page(request.GET.get("page")),
        "shows_solved": shows_solved,
        "solved": own.exclude(solved_at=None).count(),
    }
    return render(request, "progress/misses.html", context)


def puzzle(request: PlayerRequest, miss_id: int) -> HttpResponse:
    miss = get_object_or_404(puzzles.misses_of(request.user.pk), pk=miss_id)
    best = {"command": miss.best_command, **asdict(miss.best)}
    context = {"miss": miss, "first_view": {"rows": miss.rows, "rack": miss.rack, "best": best}}
    return render(request, "progress/puzzle.html", context | whole_board(miss.board))


def next_puzzle(request: PlayerRequest, miss_id: int) -> HttpResponse:
    miss = get_object_or_404(puzzles.misses_of(request.user.pk), pk=miss_id)
    return redirect(puzzles.following(request.user, miss) or "progress:misses")


@require_POST
def judge(request: PlayerRequest, miss_id: int) -> HttpResponse:
    miss = get_object_or_404(puzzles.misses_of(request.user.pk), pk=miss_id)
    command, was_told = request.POST.get("command", ""), "was_told" in request.POST
    return verdict_on(lambda: puzzles.try_puzzle(miss, command=command, was_told=was_told))
