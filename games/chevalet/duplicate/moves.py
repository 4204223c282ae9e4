"""Every command sent to a room, by a page or a program, goes through `submit`."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal

from . import answers, hosting
from .access import no_such_room
from .models import Room


def submit(
    player: Player, room: Room, *, number: int, command: str, arrived_at: datetime | None = None
) -> None:
    """Obey a command that is meant for turn `number`. docs/developing/formats.md lists them.

    It is dated `arrived_at`, which must be that of an `Arrival` still unhandled, or else now.
    """
    word_list = room.draw.word_list
    # A process's first use of a list unpacks it, which is too slow for a transaction.
    word_list.lexicon  # noqa: B018
    with transaction.atomic():
        try:
            room = room.locked()
        except Room.DoesNotExist:
            raise no_such_room() from None
        room.draw.word_list, now = word_list, timezone.now()
        at = min(arrived_at or now, now)
        if command in hosting.COMMANDS:
            hosting.obey(player, room, number, command, at)
        elif room.is_over:
            raise Refusal("game_over", _("La partie est terminée."))
        else:
            answers.obey(player, room, number, command, at)
