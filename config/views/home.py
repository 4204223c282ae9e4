from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.collection import showcase
from accounts.models import Player
from accounts.shared.closing_time import next_closing
from accounts.shared.http import PlayerRequest
from config.models import Notice
from games import news


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    context = {"closes_at": next_closing(timezone.now()), "notice": Notice.get_solo()}
    if not isinstance(request.user, Player):
        context["here_count"] = Player.objects.here().count()
    return render(request, "home.html", context)


def company(request: PlayerRequest) -> HttpResponse:
    return render(request, "parts/company.html")


@require_POST
def dismiss_notices(request: PlayerRequest) -> HttpResponse:
    player = request.user
    player.seats.filter(has_seen_the_end=False, game__ended_at__isnull=False).update(
        has_seen_the_end=True
    )
    player.standings.filter(is_told=False, rank__isnull=False).update(is_told=True)
    player.trophies.update(is_told=True)
    player.untold_proposals.clear()
    player.bravos_received.filter(is_told=False).update(is_told=True)
    showcase.note_told(player)
    news.tell(player.pk)
    return render(request, "parts/fetched_notices.html#results")


def notices(request: HttpRequest) -> HttpResponse:
    return render(request, "parts/fetched_notices.html")
