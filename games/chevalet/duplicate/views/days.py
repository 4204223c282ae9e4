from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.shared.http import PlayerRequest

from .. import days
from ..access import may_read_day
from ..forms import pace_choices
from ..results import results_of_day
from ..scoring import percentage
from .base import guarded, lobby_action
from .results import results_context

DAYS_A_PAGE = 14


@lobby_action
def play(request: PlayerRequest) -> HttpResponse:
    return redirect(days.play_today(request.user))


@guarded
def day(request: PlayerRequest, evening: str) -> HttpResponse:
    draw = days.day_with(evening)
    context = {"draw": draw}
    if may_read_day(request.user, draw):
        context |= results_context(request, results_of_day(request.user, draw))
    return render(request, "duplicate/day.html", context)


@guarded
def draw(request: PlayerRequest, evening: str) -> HttpResponse:
    return render(request, "duplicate/draw.html", {"draw": days.day_with(evening)})


def archive(request: PlayerRequest) -> HttpResponse:
    evenings = days.opened_days().values_list("evening", flat=True)
    page = Paginator(evenings, DAYS_A_PAGE).get_page(request.GET.get("page"))
    ranked = days.ranked_on(*filter(None, page))
    counts = dict(ranked.values_list("room__evening").annotate(Count("pk")))
    own = ranked.filter(player=request.user).values_list(
        "room__evening", "total", "room__tops_total"
    )
    shares = {evening: percentage(total, tops) for evening, total, tops in own}
    rows = [(evening, counts.get(evening, 0), shares.get(evening)) for evening in page]
    context = {"page": page, "rows": rows, "today": days.today(), "paces": pace_choices()}
    return render(request, "duplicate/archive.html", context)
