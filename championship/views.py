from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.http import PlayerRequest
from accounts.refusals import Refusal
from games.models import Kind

from .attempts import start_attempt
from .models import Round
from .ranking import ranking_for


@never_cache
def round_page(request: PlayerRequest, kind: str) -> HttpResponse:
    if kind not in Kind.values:
        raise Http404
    player, now = request.user, timezone.now()
    rounds = Round.objects.filter(kind=kind)
    round_ = rounds.open_at(now).first()
    # For a moment after 21:00, one round has yet to open or the other to close.
    if round_ is None or rounds.overdue_at(now).exists():
        return render(request, "championship/changing.html", {"kind": Kind(kind)})
    attempts = list(round_.attempts.filter(player=player).select_related("game").order_by("number"))
    previous = rounds.exclude(closed_at=None).order_by("closes_at").last()
    context = {
        "round": round_,
        "attempts": attempts,
        "attempts_left": round_.attempts_allowed - len(attempts),
        "running": next((attempt for attempt in attempts if attempt.ended_at is None), None),
        "ranking": ranking_for(player, round_),
        "previous": previous,
        "previous_ranking": previous and ranking_for(player, previous),
        "previous_standing": previous and previous.standings.filter(player=player).first(),
    }
    return render(request, "championship/round.html", context)


@require_POST
def enter(request: PlayerRequest, round_id: int) -> HttpResponse:
    # By id, so that a page left open past 21:00 does not pay for another board.
    round_ = get_object_or_404(Round, pk=round_id)
    try:
        attempt = start_attempt(request.user, round_, accepts_lateness="late" in request.POST)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(round_)
    return redirect(attempt.game)
