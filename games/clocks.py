"""Turn clocks: setting a deadline, and moving it after an outage or a change of the clock."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, QuerySet, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils import timezone

from .models import TIME_TO_OPEN, Game, Seat
from .referees import referee_of

# After an outage: time for a page to reconnect, and for its player to notice.
LEAST_TIME_LEFT = timedelta(seconds=15)
# A turn that began under an earlier version has no `time_allowed`.
_TIME_ALLOWED = Coalesce("time_allowed", "turn_time")
# For clocks that are not a `Game`'s. Each is called with the start and the end of an outage.
outage_callbacks: list[Callable[[datetime, datetime], None]] = []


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
    Game.objects.filter(pk__in=running.values("pk")).update(
        deadline=postponed_deadline(since, now, _TIME_ALLOWED)
    )
    for callback in outage_callbacks:
        callback(since, now)


def postponed_deadline(since: datetime, now: datetime, time_allowed: Combinable) -> Least:
    postponed = Greatest(F("deadline") + (now - since), Value(now + LEAST_TIME_LEFT))
    # A turn that began during the outage, after a bot's move, gets no more than its full time.
    return Least(postponed, Value(now) + time_allowed)


def rewind_deadlines(*, gap: timedelta, now: datetime) -> None:
    """Bring deadlines back after the machine's clock was set back. Lock the games first."""
    rewind(Game.objects.all(), gap, now, _TIME_ALLOWED)


def rewind(
    rows: QuerySet[Any], gap: timedelta, now: datetime, time_allowed: Combinable, **changes: object
) -> None:
    full_time = Value(now) + time_allowed
    # Only turns that begin in the future: any other may have begun since the clock was set.
    rows.filter(deadline__gt=full_time).update(
        deadline=Least(Greatest(F("deadline") - gap, Value(now + LEAST_TIME_LEFT)), full_time),
        **changes,
    )
