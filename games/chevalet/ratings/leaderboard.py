"""Ratings as pages show them. Every signed-in player may see them all."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player

from .models import Rating, RatingChange
from .scale import GAMES_TO_SETTLE

# So that nobody keeps the first place by never playing again.
ACTIVE_FOR = timedelta(days=60)
ROWS_SHOWN, CHANGES_SHOWN = 50, 100


@dataclass(frozen=True)
class Place:
    rating: Rating
    # None while the player is not on the leaderboard.
    rank: int | None


def listed_ratings() -> QuerySet[Rating]:
    ratings = Rating.objects.filter(
        played__gte=GAMES_TO_SETTLE,
        last_played_at__gt=timezone.now() - ACTIVE_FOR,
        player__is_active=True,
        player__deleted_at=None,
    )
    return ratings.select_related("player").order_by("-mu", "player_id")


def leaders(limit: int = ROWS_SHOWN) -> list[Place]:
    return [Place(rating, rank) for rank, rating in enumerate(listed_ratings()[:limit], start=1)]


def rating_of(player: Player) -> Rating:
    """Return the player's rating, or a newcomer's if they have played no rated game."""
    return getattr(player, "rating", None) or Rating(player=player)


def place_of(player: Player) -> Place:
    listed = listed_ratings()
    if rating := listed.filter(player=player).first():
        ahead = Q(mu__gt=rating.mu) | Q(player__lt=player.pk)
        return Place(rating, 1 + listed.filter(ahead, mu__gte=rating.mu).count())
    return Place(Rating.objects.filter(player=player).first() or Rating(player=player), None)


def latest_changes(player: Player) -> list[RatingChange]:
    """Return the player's last changes, oldest first. Show none's game: it may be private."""
    return list(player.rating_changes.order_by("-number")[:CHANGES_SHOWN])[::-1]
