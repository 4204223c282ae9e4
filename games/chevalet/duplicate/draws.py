"""Having the worker draw a game."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games import chance, compute
from games.chevalet.engine.duplicate import Game, draw_game, write_sheet
from games.chevalet.lexicons.models import WordList
from games.sending import send_task

from .events import save_and_announce
from .models import Draw, Room

# After this, a task is taken for lost and the sweep sends another.
LEASE = timedelta(seconds=20)


def order_draw(word_list: WordList, variant: str, **fields: object) -> Draw:
    """Store a seed, whose game the worker draws once the transaction commits."""
    draw = Draw.objects.create(
        word_list=word_list,
        variant=variant,
        seed=chance.new_seed(),
        due_at=timezone.now() + LEASE,
        **fields,
    )
    _send_task(draw.pk)
    return draw


def store_game(game: Game, word_list: WordList) -> Draw:
    return Draw.objects.create(word_list=word_list, variant=game.variant, sheet=write_sheet(game))


def make_draw(draw_id: int) -> None:
    """Do the work, unless another task has."""
    pending = Draw.objects.filter(pk=draw_id, due_at__isnull=False)
    if not (draw := pending.first()):
        return
    try:
        sheet = write_sheet(compute.run(draw_game, draw.seed, draw.word_list.lexicon, draw.variant))
    except ValueError:
        # The list allows no decent game. Its rooms say so when they are started.
        sheet = ""
    pending.update(sheet=sheet, due_at=None)
    for room in Room.objects.filter(draw=draw):
        with transaction.atomic():
            save_and_announce(room.locked())


def resend_lost_tasks() -> None:
    now = timezone.now()
    due = Draw.objects.filter(due_at__lte=now)
    for draw_id in due.values_list("pk", flat=True):
        # Of two sweeps at once, only one takes the lease.
        if due.filter(pk=draw_id).update(due_at=now + LEASE):
            _send_task(draw_id)


def _send_task(draw_id: int) -> None:
    send_task("games.chevalet.duplicate.tasks.draw", draw_id)
