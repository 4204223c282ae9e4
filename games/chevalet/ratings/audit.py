from collections import Counter
from collections.abc import Iterator

from django.db.models import Count, F, Min, Q

from games.models import Game, Kind, Seat, Source, Status

from .actions import apply_game
from .models import Rating, RatingChange, Rivalry

# Another machine's exp() may differ in its last digits.
DECIMALS = 4


def audit_ratings() -> Iterator[str]:
    """Rate every game again, in the order they were rated, and yield what differs."""
    ratings: dict[int, Rating] = {}
    for game in _rated_games():
        for seat in game.table:
            if seat.player_id:
                ratings.setdefault(seat.player_id, Rating(player_id=seat.player_id))
        stored = sorted(map(_change, game.rating_changes.all()))
        if stored != (due := sorted(map(_change, apply_game(game, ratings)))):
            yield f"Game {game.code} moved ratings by {stored}, but should have by {due}"
    strays = RatingChange.objects.exclude(game__is_rated=True, game__status=Status.FINISHED)
    for code in strays.values_list("game__code", flat=True).distinct():
        yield f"Game {code} moved ratings, but is not a finished rated game"
    for rating in Rating.objects.select_related("player").iterator():
        held, earned = _figures(rating), _figures(ratings.pop(rating.pk, Rating()))
        if held != earned:
            yield f"{rating.player} is rated {held}, but their games make {earned}"
    for rating in ratings.values():
        yield f"{rating.player} has played rated games, but has no rating"


def _rated_games() -> Iterator[Game]:
    # Changes are written under their players' locks, so their ids are in each player's order.
    order = F("turn").asc(nulls_last=True)
    rated = Game.objects.filter(is_rated=True, status=Status.FINISHED).defer("state")
    games = rated.exclude(seats__bot_level__gt=0).alias(turn=Min("rating_changes"))
    for game in (
        games.order_by(order, "pk").prefetch_related("seats", "rating_changes").iterator(500)
    ):
        game.table = list(game.seats.all())
        yield game


def _change(change: RatingChange) -> tuple[int, ...]:
    return change.player_id, change.number, change.before, change.after


def _figures(rating: Rating) -> tuple[object, ...]:
    skill = round(rating.mu, DECIMALS), round(rating.sigma, DECIMALS)
    return *skill, rating.peak, rating.played, rating.won, rating.drawn, rating.lost


def audit_rivalries() -> Iterator[str]:
    """Yield each head-to-head count that is not that of the games."""
    seats = Seat.objects.filter(
        ~Q(game__source=Source.ATTEMPT),
        game__kind=Kind.CHEVALET,
        game__status=Status.FINISHED,
        game__is_training=False,
        game__seats__index=1 - F("index"),
        player__isnull=False,
        # A leaver's own counts are erased; their opponents keep theirs.
        player__deleted_at=None,
    )
    columns = ("player", "game__seats__player", "game__seats__bot_level", "outcome")
    rows = seats.values_list(*columns).annotate(Count("pk")).order_by()
    due = Counter({row[:-1]: row[-1] for row in rows})
    held = Counter(
        {
            (each.player_id, each.opponent_id, each.bot_level, outcome): getattr(each, outcome)
            for each in Rivalry.objects.iterator()
            for outcome in ("won", "drawn", "lost")
        }
    )
    for key in (due - held) | (held - due):
        player, opponent, level, outcome = key
        rival = f"player {opponent}" if opponent else f"bot {level}"
        yield f"Player {player} has {outcome} {due[key]} against {rival}, not {held[key]}"
