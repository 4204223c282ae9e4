"""Heartbeats in the database. They tell when the site was down, and when a process is behind."""

from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.module_loading import import_string

from . import arrivals, clocks
from .models import Heartbeat

INTERVAL = timedelta(seconds=1)
STALE_AFTER = timedelta(seconds=3)
SWEEP_NOTED_EVERY = timedelta(seconds=10)
SWEEP_LATE_AFTER = timedelta(minutes=1)
# A deadline waits this long for a web process that has gone silent, and for one that is slow.
DEAD_AFTER, LONGEST_WAIT = timedelta(seconds=15), timedelta(minutes=2)
THIS_PROCESS = f"web.{get_random_string(6)}"


@transaction.atomic
def record() -> None:
    """Note that the site is up, after giving back the time for which it was not."""
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
        part=Heartbeat.WEB, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if now - heartbeat.at > STALE_AFTER:
        clocks.postpone_deadlines(since=heartbeat.at, now=now)
    elif heartbeat.at - now > STALE_AFTER:
        import_string(settings.ON_CLOCK_SET_BACK)(heartbeat.at - now, now)
    heartbeat.at = now
    heartbeat.save()


@transaction.atomic
def record_process() -> None:
    """As `record`, and say how far this web process has got with the commands that it holds."""
    record()
    values = {"at": timezone.now(), "handled_until": arrivals.handled_until()}
    if not Heartbeat.objects.filter(part=THIS_PROCESS).update(**values):
        _processes().filter(at__lt=timezone.now() - LONGEST_WAIT).delete()
        Heartbeat.objects.create(part=THIS_PROCESS, **values)


def forget_this_process() -> None:
    Heartbeat.objects.filter(part=THIS_PROCESS).delete()


def forget_all_processes() -> None:
    _processes().delete()


def has_handled(deadline: datetime) -> bool:
    """Say whether a deadline has passed, and every command sent in time has been handled."""
    now = timezone.now()
    if now - deadline >= LONGEST_WAIT:
        return True
    others = _processes().filter(at__gt=now - DEAD_AFTER).exclude(part=THIS_PROCESS)
    is_handled_here = arrivals.handled_until() >= deadline
    return is_handled_here and not others.filter(handled_until__lt=deadline).exists()


def _processes() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(handled_until__isnull=False)


def record_sweep() -> None:
    """Note that beat and a worker are up. Only /healthz and the dashboard read it."""
    now = timezone.now()
    if abs(now - last_heartbeat(Heartbeat.SWEEP)) >= SWEEP_NOTED_EVERY:
        Heartbeat.objects.update_or_create(part=Heartbeat.SWEEP, defaults={"at": now})


def sweeps_are_late(swept_at: datetime | None = None) -> bool:
    """A worker can be alive and stuck. A sweep dated ahead ran before the clock was set back."""
    return abs(timezone.now() - (swept_at or last_heartbeat(Heartbeat.SWEEP))) > SWEEP_LATE_AFTER


def last_heartbeat(part: str = Heartbeat.WEB) -> datetime:
    times = Heartbeat.objects.filter(part=part).values_list("at", flat=True)
    return times.first() or datetime.min.replace(tzinfo=UTC)


def up_until(now: datetime) -> datetime:
    """Return the last moment at which players could reach the site."""
    last = last_heartbeat()
    return now if now - last <= STALE_AFTER else last
