from django import template

from accounts.models import Player
from games.freecell.records import records_seen
from games.referees import Json

register = template.Library()


@register.inclusion_tag("profiles/freecell.html")
def freecell_records(player: Player, viewer: Player) -> Json:
    return {"records": records_seen(player, viewer), "is_me": player == viewer}
