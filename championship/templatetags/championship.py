from django import template
from django.db.models import QuerySet

from accounts.models import Player
from championship.evening import Evening, evening_of_player
from championship.honours import honours_of
from championship.models import Trophy
from games.referees import Json

register = template.Library()

MOST_NOTICES = 2


@register.simple_tag
def untold_evenings(player: Player) -> list[Evening | None]:
    """Return the closed rounds whose result the player has yet to see, prizes first."""
    standings = player.standings.filter(is_told=False, rank__isnull=False).select_related("round")
    latest = standings.order_by("-prize", "-round__closes_at")[:MOST_NOTICES]
    return [evening_of_player(player, standing.round) for standing in latest]


@register.simple_tag
def untold_trophies(player: Player) -> QuerySet[Trophy]:
    return player.trophies.filter(is_told=False).select_related("quest")


@register.inclusion_tag("championship/honours.html")
def honours(player: Player, viewer: Player) -> Json:
    return {"honours": honours_of(player, viewer)}
