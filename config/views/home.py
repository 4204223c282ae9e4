from datetime import timedelta
from operator import attrgetter
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.evenings import next_closing
from accounts.http import PlayerRequest
from accounts.models import Player, here_since
from accounts.profiles.follows import followed_by
from config.models import Notice
from games.chevalet.lobby import open_tables

MOST_NAMES, MOST_FOLLOWED = 18, 8
LATELY = timedelta(hours=6)


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    context = {"closes_at": next_closing(timezone.now()), "notice": Notice.get_solo()}
    if isinstance(request.user, Player):
        context |= _company_of(request.user)
    else:
        context["here_count"] = Player.objects.here().count()
    return render(request, "home.html", context)


def company(request: PlayerRequest) -> HttpResponse:
    return render(request, "parts/company.html", _company_of(request.user))


def _company_of(player: Player) -> dict[str, Any]:
    others = Player.objects.filter(is_active=True).exclude(pk=player.pk)
    others = others.exclude(pk__in=player.avoided()).order_by("-last_seen_at")
    here = others.filter(last_seen_at__gt=here_since())
    earlier = others.filter(last_seen_at__range=(timezone.now() - LATELY, here_since()))
    shown = sorted(here[:MOST_NAMES], key=attrgetter("name_key"))
    return {
        "here": shown,
        "more_here": here.count() - len(shown),
        "earlier": earlier[: MOST_NAMES - len(shown)],
        "followed": followed_by(player)[:MOST_FOLLOWED],
        "tables": open_tables(player).count(),
    }


@require_POST
def dismiss_notices(request: PlayerRequest) -> HttpResponse:
    player = request.user
    player.seats.filter(has_seen_the_end=False, game__ended_at__isnull=False).update(
        has_seen_the_end=True
    )
    player.standings.filter(is_told=False, rank__isnull=False).update(is_told=True)
    player.trophies.update(is_told=True)
    return notices(request)


def notices(request: HttpRequest) -> HttpResponse:
    return render(request, "parts/notices.html")
