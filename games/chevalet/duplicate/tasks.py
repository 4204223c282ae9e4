from celery import shared_task
from django.utils import timezone

from games import heartbeat
from games.models import LONG_WAIT
from games.sweeping import isolated

from . import days, draws, rooms, turns
from .models import Mode, Room
from .models.rooms import UNFINISHED


@shared_task
def draw(draw_id: int) -> None:
    draws.make_draw(draw_id)


@shared_task
def sweep_rooms() -> None:
    """End and begin the turns that are due, and see to the draws."""
    for room in Room.objects.filter(deadline__lte=heartbeat.last_heartbeat()).only("code"):
        with isolated(room):
            turns.apply_deadline(room)
    draws.resend_lost_tasks()
    days.keep_days()


@shared_task
def close_forgotten_rooms() -> None:
    """A game alone waits for ever."""
    since = timezone.now() - LONG_WAIT
    for room in Room.objects.filter(UNFINISHED, mode=Mode.ROOM, changed_at__lte=since):
        with isolated(room):
            rooms.close_if_forgotten(room)
