"""Rating a game, in the transaction that finishes it."""

from django.db.models import BigIntegerField, Q, QuerySet

from accounts.shared import prepared
from accounts.shared.prepared import Blank, Select
from games.models import GAME_ID, Game, Outcome, Status
from games.referees import Json

from .models import Rating, RatingChange
from .scale import after_game


def rate_game(game: Game) -> None:
    if not counts_for_ratings(game):
        return
    # By player, so that two games that end together lock in the same order.
    first, second = sorted(seat.player_id for seat in game.table if seat.player_id)
    Rating.objects.bulk_create([Rating(pk=first), Rating(pk=second)], ignore_conflicts=True)
    ratings = {rating.pk: rating for rating in _locked_ratings(first=first, second=second)}
    for change in apply_game(game, ratings):
        prepared.insert(change)
    for rating in ratings.values():
        prepared.update(rating, _CHANGED_BY_A_GAME)


_CHANGED_BY_A_GAME = tuple(field.name for field in Rating._meta.fields if not field.primary_key)


@Select
def _locked_ratings() -> QuerySet[Rating]:
    first, second = (Q(pk=Blank(name, BigIntegerField())) for name in ("first", "second"))
    return Rating.objects.select_for_update(no_key=True).filter(first | second).order_by("pk")


@Select
def _changes() -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(game=GAME_ID).only("player", "number", "before", "after")


def counts_for_ratings(game: Game) -> bool:
    is_between_people = not any(seat.is_bot for seat in game.table)
    return game.is_rated and game.status == Status.FINISHED and is_between_people


def apply_game(game: Game, ratings: dict[int, Rating]) -> list[RatingChange]:
    """Move the two players' ratings and return the changes, saving nothing."""
    at = game.ended_at
    assert at is not None
    seated = [ratings[seat.player_id] for seat in game.table if seat.player_id]
    winner = next((seat.index for seat in game.table if seat.outcome == Outcome.WON), None)
    skills = after_game([rating.skill_at(at) for rating in seated], winner=winner)
    changes = []
    for seat, rating, skill in zip(game.table, seated, skills, strict=True):
        before = rating.value
        rating.mu, rating.sigma = skill
        rating.count(seat.outcome)
        rating.last_played_at = max(at, rating.last_played_at or at)
        if not rating.is_provisional:
            rating.peak = max(rating.value, rating.peak or rating.value)
        figures = {"number": rating.played, "before": before, "after": rating.value}
        changes.append(RatingChange(player_id=rating.pk, game_id=game.pk, at=at, **figures))
    return changes


def changes_of(game: Game) -> list[Json]:
    """Return what a game did to each seat's rating. Until it ends, this reads nothing."""
    if not counts_for_ratings(game):
        return []
    by_player: dict[int | None, Json] = {
        change.player_id: {
            "before": change.before,
            "after": change.after,
            "gain": change.gain,
            "is_provisional": change.is_provisional,
        }
        for change in _changes(id=game.pk)
    }
    return [by_player.get(seat.player_id, {}) for seat in game.table]
