from functools import lru_cache

from django import template
from django.urls import reverse

from games.chevalet.clocks import pace, per_turn
from games.models import BotLevel

register = template.Library()
register.filter(per_turn)
register.simple_tag(pace)


@register.filter
def bot_name(level: int) -> str:
    return str(BotLevel(level).label)


@register.filter
def entry_in(word: str, list_id: int) -> str:
    """Return the address of a played word. `{% url %}` would be a third of a move's drawing."""
    return _entry_of_any_word(list_id).replace("*", word)


@lru_cache
def _entry_of_any_word(list_id: int) -> str:
    return reverse("lexicons:word", args=[list_id, "*"])
