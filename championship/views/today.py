"""The open rounds."""

from contextlib import suppress
from datetime import date

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.shared.http import PlayerRequest
from accounts.shared.refusals import Refusal
from championship.attempts import start_attempt
from championship.attendance import month_of
from championship.boards import BOARDS
from championship.excerpts import excerpts_of, gate_passers
from championship.models import Round
from games.models import Kind


def kind_or_404(kind: str) -> Kind:
    if kind not in BOARDS:
        raise Http404
    return Kind(kind)


@never_cache
def overview(request: PlayerRequest) -> HttpResponse:
    day = None
    with suppress(ValueError):
        day = date.fromisoformat(request.GET.get("day", ""))
    return render(request, "championship/overview.html", {"month": month_of(request.user, day)})


@never_cache
def round_page(request: PlayerRequest, kind: str) -> HttpResponse:
    part = "#round" if request.htmx else ""
    return render(request, f"championship/round.html{part}", {"kind": kind_or_404(kind)})


@never_cache
def live_ranking(request: PlayerRequest, round_id: int) -> HttpResponse:
    round_, player = get_object_or_404(Round, pk=round_id), request.user
    excerpts = excerpts_of(round_, gate_passers([player.pk], [round_.kind]))
    return render(request, "championship/ranking.html", {"ranking": excerpts.get(player.pk)})


@require_POST
def enter(request: PlayerRequest, round_id: int) -> HttpResponse:
    # By id, so that a page left open past the closing does not pay for another board.
    round_ = get_object_or_404(Round, pk=round_id)
    try:
        attempt = start_attempt(request.user, round_, accepts_lateness="late" in request.POST)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("championship:round", round_.kind)
    return redirect(attempt.game)
