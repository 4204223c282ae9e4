"""Finding players, and how one stands to another."""

from dataclasses import dataclass

from accounts.models import FormerName, Player
from accounts.names import name_key

MOST_FOUND = 20


@dataclass(frozen=True)
class Relation:
    is_me: bool
    is_followed: bool
    is_blocked: bool
    # False after a block either way, and for a suspended account.
    is_reachable: bool
    is_here: bool


def player_named(name: str) -> Player | None:
    """Return the player who has a profile under this name, in any case and with any accents."""
    # PostgreSQL refuses a NUL even in a comparison.
    return Player.objects.named(name).first()


def player_once_named(name: str) -> Player | None:
    """Return the last player to have left this name."""
    left = FormerName.objects.filter(name_key=name_key(name)).select_related("player")
    former = left.order_by("left_at", "pk").last()
    return former.player if former else None


def search(typed: str, viewer: Player) -> list[Player]:
    """Return the players whose name begins with this text, then those whose name holds it."""
    key = name_key(typed)
    if not key:
        return []
    players = Player.objects.filter(is_active=True, deleted_at=None).exclude(blocked=viewer)
    players = players.order_by("name_key")
    found = list(players.filter(name_key__startswith=key)[:MOST_FOUND])
    others = players.filter(name_key__contains=key).exclude(name_key__startswith=key)
    return [*found, *others[: MOST_FOUND - len(found)]]


def lately_seen(viewer: Player) -> list[Player]:
    """Return whom to list before any search: those who are here, then the last to have come."""
    players = Player.objects.filter(is_active=True, deleted_at=None).exclude(pk=viewer.pk)
    return list(players.exclude(pk__in=viewer.avoided()).order_by("-last_seen_at")[:MOST_FOUND])


def relation_to(player: Player, viewer: Player) -> Relation:
    if player == viewer:
        return Relation(True, is_followed=False, is_blocked=False, is_reachable=False, is_here=True)
    is_reachable = player.is_active and not viewer.avoids(player)
    return Relation(
        is_me=False,
        is_followed=is_reachable and viewer.followed.contains(player),
        is_blocked=viewer.blocked.contains(player),
        is_reachable=is_reachable,
        is_here=is_reachable and player.is_here,
    )
