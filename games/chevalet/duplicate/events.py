"""How a change to a room reaches its sockets. Events hold no data: `feed` reads it."""

from django.utils import timezone

from accounts.shared.broadcast import broadcast
from games import news
from games.models import Source

from .models import Room

# A topic of `games.news`: an open room has begun or ended, or a new day's game has.
ROOMS = "duplicate"


def group_of(room_id: int) -> str:
    return f"duplicate.{room_id}"


def save_and_announce(room: Room) -> None:
    """Store a locked room, after a change that everyone in it sees."""
    room.version, room.changed_at = room.version + 1, timezone.now()
    room.save()
    broadcast(group_of(room.pk), {"type": "room.changed", "room": room.pk, "players": None})


def announce_to(room: Room, *player_ids: int) -> None:
    broadcast(group_of(room.pk), {"type": "room.changed", "room": room.pk, "players": player_ids})


def tell_lobbies(room: Room) -> None:
    if room.is_private and room.source == Source.FREE:
        news.tell(room.host_id)
    else:
        news.tell_everyone(ROOMS)
