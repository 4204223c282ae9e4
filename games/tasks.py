from collections.abc import Iterator
from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from . import actions, advice, heartbeat
from .models import Game
from .sweeping import isolated
from .turn_mail import tell_player_to_move

MAIL_LEASE = timedelta(minutes=15)


@shared_task
def sweep_games() -> None:
    """Apply overdue timeouts, and send for the bots' moves and the e-mails that are owed."""
    heartbeat.record_sweep()
    # Up to the last heartbeat only: the site may have gone down just after it.
    for game in Game.objects.filter(deadline__lte=heartbeat.last_heartbeat()).only("kind", "code"):
        with isolated(game):
            actions.apply_due_timeout(game)
    for game_id in _leased("bot_due_at", actions.BOT_LEASE):
        actions.enqueue("play_bot_turn", game_id)
    for game_id in _leased("mail_due_at", MAIL_LEASE):
        actions.enqueue("send_turn_mail", game_id)


@shared_task
def play_bot_turn(game_id: int) -> None:
    actions.play_owed_bot_move(Game.objects.only("kind").get(pk=game_id), hands_on_slow=True)


@shared_task
def play_slow_bot_turn(game_id: int) -> None:
    """The master thinks for seconds, so it has a queue of its own."""
    actions.play_owed_bot_move(Game.objects.only("kind").get(pk=game_id))


@shared_task
def advise(game_id: int, number: int, question: str) -> None:
    advice.answer(Game.objects.only("kind").get(pk=game_id), number, question)


@shared_task
def send_turn_mail(game_id: int) -> None:
    tell_player_to_move(Game.objects.get(pk=game_id))


def _leased(due_field: str, lease: timedelta) -> Iterator[int]:
    """Yield the games that are due, each postponed first so that no other sweep takes it."""
    now = timezone.now()
    due = Game.objects.filter(**{f"{due_field}__lte": now})
    for game_id in due.values_list("pk", flat=True):
        if due.filter(pk=game_id).update(**{due_field: now + lease}):
            yield game_id
