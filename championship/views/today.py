"""The open round."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.http import PlayerRequest
from accounts.refusals import Refusal
from championship.attempts import start_attempt
from championship.evening import evening_of_player
from championship.models import Round
from championship.ranking import ranking_for
from games.models import Kind
from games.referees import Json


def kind_or_404(kind: str) -> Kind:
    if kind not in Kind.values:
        raise Http404
    return Kind(kind)


@never_cache
def round_page(request: PlayerRequest, kind: str) -> HttpResponse:
    context: Json = {"kind": kind_or_404(kind)}
    rounds, now = Round.objects.filter(kind=kind), timezone.now()
    round_ = rounds.open_at(now).first()
    # For a moment after 21:00, one round has yet to open or the other to close.
    if round_ and not rounds.overdue_at(now).exists():
        context |= _about(request, round_, previous=rounds.closed().first())
    part = "#round" if request.htmx else ""
    return render(request, f"championship/round.html{part}", context)


def _about(request: PlayerRequest, round_: Round, *, previous: Round | None) -> Json:
    player = request.user
    attempts = list(round_.attempts.filter(player=player).select_related("game").order_by("number"))
    return {
        "round": round_,
        "attempts": attempts,
        "attempts_left": round_.attempts_allowed - len(attempts),
        "running": next((attempt for attempt in attempts if attempt.ended_at is None), None),
        "sanction": round_.sanctions.filter(player=player).first(),
        "ranking": ranking_for(player, round_),
        "previous": previous,
        "previous_ranking": previous and ranking_for(player, previous),
        "evening": previous and evening_of_player(player, previous),
    }


@never_cache
def live_ranking(request: PlayerRequest, round_id: int) -> HttpResponse:
    round_ = get_object_or_404(Round, pk=round_id)
    context = {"round": round_, "ranking": ranking_for(request.user, round_)}
    return render(request, "championship/ranking.html", context)


@require_POST
def enter(request: PlayerRequest, round_id: int) -> HttpResponse:
    # By id, so that a page left open past 21:00 does not pay for another board.
    round_ = get_object_or_404(Round, pk=round_id)
    try:
        attempt = start_attempt(request.user, round_, accepts_lateness="late" in request.POST)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("championship:round", round_.kind)
    return redirect(attempt.game)
