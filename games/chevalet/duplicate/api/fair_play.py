"""As at Chevalet, a program is ranked among strangers only if staff have admitted its key."""

from datetime import datetime

from accounts.api.keys import check_may_compete
from accounts.api.models import ApiKey
from games.models import Source

from .. import hosting, moves
from ..access import check_may_open
from ..models import Room


def check_may_play(key: ApiKey, room: Room) -> None:
    check_may_open(key.player, room)
    if room.evening or not room.is_private or room.source != Source.FREE:
        check_may_compete(key)


def submit(
    key: ApiKey, room: Room, *, number: int, command: str, arrived_at: datetime | None = None
) -> None:
    if room.evening or command not in hosting.COMMANDS:
        check_may_play(key, room)
    moves.submit(key.player, room, number=number, command=command, arrived_at=arrived_at)
