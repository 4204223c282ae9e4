"""Turn clocks: setting a deadline, and moving it after an outage or a change of the clock."""

from datetime import datetime, timedelta

from django.db.models import F, Value
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils import timezone

from .models import TIME_TO_OPEN, Game, Seat
from .referees import referee_of

# After an outage: time for a page to reconnect, and for its player to notice.
LEAST_TIME_LEFT = timedelta(seconds=15)
# A turn that began under an earlier version has no `time_allowed`.
_TIME_ALLOWED = Coalesce("time_allowed", "turn_time")


def start_turn(game: Game, seat: Seat) -> None:
    now = timezone.now()
    game.deadline = referee_of(game).next_deadline(game, seat, now)
    if game.deadline:
        game.time_allowed = game.deadline - now


def start_time_to_open(game: Game) -> None:
    game.deadline, game.time_allowed = timezone.now() + TIME_TO_OPEN, TIME_TO_OPEN


def time_used(game: Game, seat: Seat, at: datetime) -> timedelta | None:
    """Return how long the seat's clock has run in this turn, or None if it is not running."""
    allowed = game.time_allowed or game.turn_time
    if not game.deadline or not allowed or seat.index != game.to_move or game.awaited_seats:
        return None
    return max(timedelta(), allowed - max(timedelta(), game.deadline - at))


def postpone_deadlines(*, since: datetime, now: datetime) -> None:
    """Give the running clocks back the time for which the site was down."""
    # Locked by id, as a round's closing locks them.
    running = Game.objects.filter(deadline__gt=since).order_by("pk").select_for_update(no_key=True)
    postponed = Greatest(F("deadline") + (now - since), Value(now + LEAST_TIME_LEFT))
    Game.objects.filter(pk__in=running.values("pk")).update(
        # A turn that began during the outage, after a bot's move, gets no more than its full time.
        deadline=Least(postponed, Value(now) + _TIME_ALLOWED)
    )


def rewind_deadlines(*, gap: timedelta, now: datetime) -> None:
    """Bring deadlines back after the machine's clock was set back. Lock the games first."""
    full_time = Value(now) + _TIME_ALLOWED
    # Only turns that begin in the future: any other may have begun since the clock was set.
    Game.objects.filter(deadline__gt=full_time).update(
        deadline=Least(Greatest(F("deadline") - gap, Value(now + LEAST_TIME_LEFT)), full_time)
    )
