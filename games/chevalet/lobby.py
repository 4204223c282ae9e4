"""The tables that a player may join or watch."""

from django.db.models import Q, QuerySet

from accounts.models import Player, here_since
from games.models import DAY, Game, Status

from .models import ChevaletGame

MOST_OPEN, MOST_TO_WATCH = 50, 5


def open_tables(player: Player) -> QuerySet[ChevaletGame]:
    # A quick game needs its host, so their table is open only while they have the site open.
    is_attended = Q(seats__player__last_seen_at__gt=here_since())
    tables = _public(player).filter(is_attended | Q(turn_time__gte=DAY), status=Status.WAITING)
    return tables.filter(invitee=None).exclude(seats__player__is_active=False)[:MOST_OPEN]


def games_to_watch(player: Player) -> QuerySet[ChevaletGame]:
    # Among the latest only, or PostgreSQL checks who sits at every running game before it sorts.
    running = Game.objects.filter(status=Status.PLAYING, is_private=False, turn_time__lt=DAY)
    latest = running.order_by("-created_at").values("pk")[:MOST_OPEN]
    return _public(player).filter(pk__in=latest)[:MOST_TO_WATCH]


def _public(player: Player) -> QuerySet[ChevaletGame]:
    games = ChevaletGame.objects.filter(is_private=False).with_seats()
    games = games.exclude(seats__player=player).exclude(seats__player__in=player.avoided())
    return games.prefetch_related("word_list", "seats__player__rating").order_by(
        "-created_at", "-pk"
    )
