from django import template

from accounts.models import Player
from games.freecell.forms import CardsForm

register = template.Library()


@register.simple_tag
def cards_form(player: Player) -> CardsForm:
    return CardsForm(instance=player)
