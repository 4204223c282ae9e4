"""The commands that a page or a program sends to a room."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import Player

from . import answers, hosting
from .access import no_such_room
from .events import announce_to
from .models import Room


def submit(
    player: Player, room: Room, *, number: int, command: str, arrived_at: datetime | None = None
) -> None:
    """Obey a command that is meant for turn `number`. docs/developing/formats.md lists them.

    It is dated `arrived_at`, which must be that of an `Arrival` still unhandled, or else now.
    """
    with locked_for_play(room) as room:
        now = timezone.now()
        at = min(arrived_at or now, now)
        if command in hosting.COMMANDS:
            hosting.obey(player, room, number, command, at)
        else:
            answers.obey(player, room, number, command, at)
            announce_to(room, player.pk)


@contextmanager
def locked_for_play(room: Room) -> Iterator[Room]:
    word_list = room.draw.word_list
    # A process's first use of a list unpacks it, which is too slow for a transaction.
    word_list.lexicon  # noqa: B018
    with transaction.atomic():
        try:
            room = room.locked()
        except Room.DoesNotExist:
            raise no_such_room() from None
        room.draw.word_list = word_list
        yield room
