"""The figures on the admin's first page."""

from datetime import timedelta
from typing import Any

from django import template
from django.db.models import Count, Q, Sum
from django.utils import timezone

from accounts.models import Entry, Player
from accounts.shared.closing_time import closing_on, evening_of
from championship.misdated import Misdated
from championship.models import Attempt, Round
from championship.suspicion import has_a_twin
from games import heartbeat
from games.models import Game, Heartbeat, Status

register = template.Library()


@register.simple_tag
def dashboard() -> dict[str, Any]:
    """Return the figures of the site's day, which began at the last closing."""
    now = timezone.now()
    since = closing_on(evening_of(now) - timedelta(days=1))
    # What was done under a clock that was ahead would otherwise count every day.
    until = closing_on(evening_of(now))
    swept_at = heartbeat.last_heartbeat(Heartbeat.SWEEP)
    tokens = Entry.objects.filter(created_at__range=(since, until)).aggregate(
        issued=Sum("amount", filter=Q(amount__gt=0), default=0),
        spent=-Sum("amount", filter=Q(amount__lt=0), default=0),
    )
    attempts = Attempt.objects.filter(round__in=list(Round.objects.filter(closed_at=None)))
    return {
        "since": since,
        "players_here": Player.objects.here().count(),
        "players_today": Player.objects.filter(last_seen_at__gte=since).count(),
        "newcomers": Player.objects.filter(date_joined__range=(since, until)).count(),
        "games_today": Game.objects.filter(started_at__range=(since, until)).count(),
        "games_running": Game.objects.filter(status=Status.PLAYING).count(),
        "rounds": Round.objects.filter(closed_at=None)
        .annotate(entries=Count("attempts"), players=Count("attempts__player", distinct=True))
        .order_by("closes_at", "kind"),
        "flagged": attempts.filter(Q(is_hasty=True) | Q(has_a_twin())).count(),
        "swept_at": swept_at if swept_at.year > 1 else None,
        "is_sweep_late": heartbeat.sweeps_are_late(swept_at),
        "is_misdated": bool(Misdated.at(now)),
        **tokens,
    }
