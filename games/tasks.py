from celery import shared_task
from django.utils import timezone

from . import actions, heartbeat
from .models import Game
from .sweeping import isolated


@shared_task
def sweep_games() -> None:
    """Apply overdue timeouts, and ask again for bots' moves that never came."""
    # Up to the last heartbeat only: the site may have gone down just after it.
    for game in Game.objects.filter(deadline__lte=heartbeat.last_beat()).only("kind", "code"):
        with isolated(game):
            actions.apply_due_timeout(game)
    now = timezone.now()
    owed = Game.objects.filter(bot_due_at__lte=now)
    for game in owed.only("pk"):
        if owed.filter(pk=game.pk).update(bot_due_at=now + actions.BOT_LEASE):
            actions.summon_bot(game)


@shared_task
def play_bot_turn(game_id: int) -> None:
    actions.play_owed_bot_move(Game.objects.only("kind").get(pk=game_id))
