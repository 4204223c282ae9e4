"""A player's own games, for the pages around them."""

from django import template
from django.db.models import F, Q, QuerySet

from accounts.models import Player
from games.models import DAY, Game, GameQuerySet, Seat

register = template.Library()
MOST_NOTICES = 3


@register.simple_tag
def unfinished_games(player: Player, kind: str = "") -> GameQuerySet[Game]:
    games = Game.objects.unfinished_for(player)
    return games.filter(kind=kind) if kind else games


@register.simple_tag
def challenges(player: Player) -> QuerySet[Game]:
    return Game.objects.challenges_to(player)[:MOST_NOTICES]


@register.simple_tag
def pressing_or_ended(player: Player) -> list[Seat]:
    """Return the seats whose clock runs in minutes, or whose game ended unseen."""
    seats = player.seats.filter(has_seen_the_end=False).select_related("game__invitee")
    pressing = Q(game__to_move=F("index"), game__turn_time__lt=DAY)
    seats = seats.filter(pressing | Q(game__ended_at__isnull=False))
    return list(seats.prefetch_related("game__seats__player").order_by("-game")[:MOST_NOTICES])


@register.filter
def facing(game: Game, player: Player) -> Seat | None:
    return next((seat for seat in game.seats.all() if seat.player_id != player.pk), None)
