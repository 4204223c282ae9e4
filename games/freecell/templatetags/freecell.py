from django import template

from accounts.models import Player
from games.freecell.forms import CardsForm
from games.freecell.records import records_seen
from games.referees import Json

register = template.Library()


@register.simple_tag
def cards_form(user: object) -> CardsForm:
    """A visitor gets the defaults."""
    return CardsForm(instance=user if isinstance(user, Player) else None)


@register.inclusion_tag("freecell/records.html")
def freecell_records(player: Player, viewer: Player) -> Json:
    return {"records": records_seen(player, viewer), "is_me": player == viewer}
