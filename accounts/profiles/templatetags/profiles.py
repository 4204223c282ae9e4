from collections.abc import Iterable
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import Player

register = template.Library()


@register.filter
def linked(player: Player) -> SafeString:
    """Return parts/player.html as a value, for the middle of a translated sentence."""
    return render_to_string("parts/player.html", {"player": player})


@register.filter
def with_players(rows: list[dict[str, Any]]) -> list[tuple[dict[str, Any], Player]]:
    """Pair each row of an aggregate with the player whose id it holds."""
    players = Player.objects.in_bulk([row["player"] for row in rows])
    return [(row, players[row["player"]]) for row in rows]


@register.filter
def names(players: Iterable[object]) -> str:
    return ", ".join(map(str, players))
