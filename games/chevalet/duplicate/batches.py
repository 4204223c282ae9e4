"""Plays that reach a room together are stored together.

Half a room answers in the last seconds, and each would wait for the room's lock and for the disk.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from weakref import WeakValueDictionary

from django.utils import timezone

from accounts.models import Player
from accounts.shared.refusals import Refusal
from games.threads import in_thread

from . import answers
from .events import announce_to
from .models import Room
from .moves import locked_for_play

# So that the lock is soon free again.
LARGEST_BATCH = 50


@dataclass(eq=False)
class SentPlay:
    # Checks the session, in a thread.
    sender: Callable[[], Player]
    number: int
    command: str
    arrived_at: datetime


@dataclass
class Line:
    waiting: list[SentPlay] = field(default_factory=list)
    held: set[SentPlay] = field(default_factory=set)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


_lines = WeakValueDictionary[int, Line]()


async def hold_with_others(room: Room, play: SentPlay) -> bool:
    """Return whether the play is held. If not, submit it alone, which says why."""
    line = _lines.setdefault(room.pk, Line())
    line.waiting.append(play)
    async with line.turn:
        if play in line.waiting:
            batch, line.waiting = line.waiting[:LARGEST_BATCH], line.waiting[LARGEST_BATCH:]
            line.held.update(await in_thread(_hold, room, batch))
    is_held = play in line.held
    line.held.discard(play)
    return is_held


def _hold(room: Room, batch: list[SentPlay]) -> list[SentPlay]:
    senders, held = {}, []
    for play in batch:
        with suppress(Refusal):
            senders[play] = play.sender()
    with locked_for_play(room) as room:
        for play, player in senders.items():
            at = min(play.arrived_at, timezone.now())
            # A play is refused before anything is written.
            with suppress(Refusal):
                answers.obey(player, room, play.number, play.command, at)
                held.append(play)
        announce_to(room, *(senders[play].pk for play in held))
    return held
