from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

# The group that hears all public news, and the topic of a player's own. See `games.news`.
EVERYONE, MINE = "news", "mine"


def broadcast(group: str, event: dict[str, Any]) -> None:
    """Send an event once the transaction commits. Pages catch up on one that is lost."""
    transaction.on_commit(lambda: _send(group, event), robust=True)


def _send(group: str, event: dict[str, Any]) -> None:
    # One of those in config.backends.channel_layers.
    layer: Any = get_channel_layer()
    layer.publish(group, event)


def sockets_of(player_id: int) -> str:
    """Return the group that every socket of a player is in."""
    return f"player.{player_id}"


def recheck_sockets(player_id: int) -> None:
    """Have each of a player's sockets close if its own session no longer stands for them."""
    broadcast(sockets_of(player_id), {"type": "player.changed"})


def tell_everyone(topic: str) -> None:
    broadcast(EVERYONE, {"type": "news", "topic": topic})


def tell_player(player_id: int) -> None:
    broadcast(sockets_of(player_id), {"type": "news", "topic": MINE})
