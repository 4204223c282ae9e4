from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from django import template
from django.template import RequestContext
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.models import Player
from games.live import Viewers, digest, part_at

register = template.Library()


class Drawn(NamedTuple):
    attributes: SafeString
    html: SafeString


@register.simple_tag(takes_context=True)
def live(context: RequestContext, name: str, subject: object = "") -> Drawn:
    """Draw a part for the signed-in player:

    {% live "ranking" kind as part %}<div {{ part.attributes }}>{{ part.html }}</div>
    """
    player, address = context.request.user, f"{name}:{subject}" if subject else name
    assert isinstance(player, Player)
    viewers = vars(context.request).setdefault("viewers", Viewers.of(player))
    part = part_at(address)
    state = part.states(viewers).get(player.pk)
    attributes = format_html('data-part="{}" data-state="{}"', address, digest(state))
    return Drawn(attributes, part.render(state, viewers))


@register.simple_tag
def include_cached(name: str, **values: Hashable) -> SafeString:
    """Include a template that depends on nothing but these plain values and the language."""
    return _rendered(name, get_language(), **values)


@lru_cache(maxsize=1024)
def _rendered(name: str, language: str, /, **values: Hashable) -> SafeString:
    return render_to_string(name, values)
