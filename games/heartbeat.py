"""Turn clocks stand still while the site is down."""

from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest, Least
from django.utils import timezone
from django.utils.module_loading import import_string

from .models import Game, Heartbeat

INTERVAL = timedelta(seconds=1)
STALE_AFTER = timedelta(seconds=3)
# After an outage: time for a page to reconnect, and for its player to notice.
LEAST_TIME_LEFT = timedelta(seconds=15)
SWEEP_NOTED_EVERY = timedelta(seconds=10)
SWEEP_LATE_AFTER = timedelta(minutes=1)


@transaction.atomic
def record() -> None:
    """Note that the site is up, after giving back the time for which it was not."""
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
        part=Heartbeat.WEB, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if now - heartbeat.at > STALE_AFTER:
        _postpone_deadlines(since=heartbeat.at, now=now)
    elif heartbeat.at - now > STALE_AFTER:
        import_string(settings.ON_CLOCK_SET_BACK)(heartbeat.at - now, now)
    heartbeat.at = now
    heartbeat.save()


def record_sweep() -> None:
    """Note that beat and a worker are up. No clock reads it, so once in a while will do."""
    now = timezone.now()
    if abs(now - last_beat(Heartbeat.SWEEP)) >= SWEEP_NOTED_EVERY:
        Heartbeat.objects.update_or_create(part=Heartbeat.SWEEP, defaults={"at": now})


def sweeps_are_late() -> bool:
    """A worker can be alive and stuck. A sweep dated ahead ran before the clock was set back."""
    return abs(timezone.now() - last_beat(Heartbeat.SWEEP)) > SWEEP_LATE_AFTER


def last_beat(part: str = Heartbeat.WEB) -> datetime:
    beats = Heartbeat.objects.filter(part=part).values_list("at", flat=True)
    return beats.first() or datetime.min.replace(tzinfo=UTC)


def up_until(now: datetime) -> datetime:
    """Return the last moment at which players could reach the site."""
    beat = last_beat()
    return now if now - beat <= STALE_AFTER else beat


def _postpone_deadlines(*, since: datetime, now: datetime) -> None:
    # Locked by id, as a round's closing locks them.
    running = Game.objects.filter(deadline__gt=since).order_by("pk").select_for_update(no_key=True)
    postponed = Greatest(F("deadline") + (now - since), Value(now + LEAST_TIME_LEFT))
    Game.objects.filter(pk__in=running.values("pk")).update(
        # A turn that a bot handed over during the outage is whole already.
        deadline=Least(postponed, Value(now) + F("turn_time"))
    )
