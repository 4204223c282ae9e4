from django import template

from accounts.models import Player
from championship.honours import honours_of
from games.referees import Json

register = template.Library()


@register.inclusion_tag("championship/honours.html")
def honours(player: Player, viewer: Player) -> Json:
    return {"honours": honours_of(player, viewer)}
