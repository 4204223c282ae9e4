from celery import shared_task
from django.utils import timezone

from games.models import QUICK_WAIT, Status
from games.sweeping import isolated

from .actions import close_if_expired
from .models import ChevaletGame


@shared_task
def close_expired_tables() -> None:
    now = timezone.now()
    waiting = ChevaletGame.objects.filter(status=Status.WAITING, created_at__lte=now - QUICK_WAIT)
    for game in waiting.defer("state"):
        if game.waits_until <= now:
            with isolated(game):
                close_if_expired(game)
