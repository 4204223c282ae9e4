"""A room's one clock, which times a turn or the wait before the next."""

from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from games import clocks, heartbeat

from .models import Mode, Room

TURN_TIMES = tuple(timedelta(seconds=seconds) for seconds in (30, 60, 120, 180))
BETWEEN_TURNS = timedelta(seconds=15)
ADDED_TIME = timedelta(seconds=30)
# Topping has no limit. Its clock pauses after this long, in case its player has gone.
TOPPING_STRETCH = timedelta(minutes=10)


def start(room: Room, time: timedelta | None) -> None:
    room.deadline, room.time_left, room.time_allowed = None, None, time
    if time:
        _run_for(room, time)


def cut_short(room: Room, at: datetime) -> None:
    """End the turn by its deadline, so that answers that are still in a queue count."""
    room.deadline, room.time_left = min(room.deadline or at, at), None


def pause(room: Room, at: datetime) -> None:
    if deadline := room.deadline:
        room.deadline, room.time_left = None, max(timedelta(), deadline - at)


def resume(room: Room) -> None:
    if room.time_left is not None:
        if room.mode == Mode.TOPPING:
            add_time(room, TOPPING_STRETCH - room.time_left)
        _run_for(room, room.time_left)
        room.time_left = None


def add_time(room: Room, time: timedelta) -> None:
    if room.time_allowed:
        room.time_allowed += time
    if room.deadline:
        room.deadline += time
    elif room.time_left is not None:
        room.time_left += time


def time_used(room: Room, at: datetime) -> timedelta:
    assert room.time_allowed
    assert room.deadline
    return max(timedelta(), room.time_allowed - (room.deadline - at))


def has_run_out(room: Room, at: datetime) -> bool:
    """A deadline that fell while the site was down has not: it is about to be postponed."""
    deadline = room.deadline
    return bool(deadline and deadline <= at and deadline <= heartbeat.up_until(timezone.now()))


def _run_for(room: Room, time: timedelta) -> None:
    room.deadline = timezone.now() + time
    if room.mode != Mode.TOPPING:
        # Up to a whole second: a turn's end waits for the heartbeats, which come just after one.
        room.deadline += timedelta(microseconds=-room.deadline.microsecond % 1_000_000)


def postpone_rooms(since: datetime, now: datetime) -> None:
    """Give back an outage, even to a turn whose time was up: answers may have been lost."""
    deadline = clocks.postponed_deadline(since, now, F("time_allowed"))
    _running().update(deadline=deadline, version=F("version") + 1)


def rewind_rooms(gap: timedelta, now: datetime) -> None:
    # A second is what `_run_for` may have added.
    allowed = F("time_allowed") + timedelta(seconds=1)
    clocks.rewind(_running(), gap, now, allowed, version=F("version") + 1)


def _running() -> QuerySet[Room]:
    rooms = Room.objects.filter(deadline__isnull=False)
    return rooms.filter(pk__in=rooms.order_by("pk").select_for_update(no_key=True).values("pk"))
