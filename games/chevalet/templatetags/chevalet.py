from django import template

from games.chevalet.clocks import describe

register = template.Library()
register.filter("turn_time", describe)
