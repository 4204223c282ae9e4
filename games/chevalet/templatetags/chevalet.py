from django import template

from games.chevalet.clocks import per_turn

register = template.Library()
register.filter(per_turn)
