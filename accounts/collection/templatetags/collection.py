from typing import Any

from django import template

from accounts.collection import shop, showcase
from accounts.collection.badges import all_badges
from accounts.models import Player

register = template.Library()

THINGS_SUGGESTED = 4


@register.inclusion_tag("collection/badges.html#earned")
def earned_badges(player: Player, viewer: Player) -> dict[str, Any]:
    return {"steps": showcase.earned_by(player, viewer), "is_me": player == viewer}


@register.inclusion_tag("collection/badges.html#nearest")
def nearest_badges(player: Player) -> dict[str, Any]:
    return {"steps": showcase.nearest(showcase.steps_of(player))}


@register.inclusion_tag("collection/badges.html#notice")
def badges_notice(badge_ids: tuple[str, ...]) -> dict[str, Any]:
    badges = [all_badges()[each] for each in badge_ids]
    return {"badges": badges, "tokens": sum(badge.tokens for badge in badges)}


@register.inclusion_tag("collection/shop.html#offers")
def suggested_things(player: Player) -> dict[str, Any]:
    """The cheapest thing that the player lacks, in each of a few slots."""
    cheapest: dict[str, shop.Offer] = {}
    for offer in shop.offers_to(player):
        if not offer.is_owned:
            cheapest.setdefault(offer.thing.slot, offer)
    return {"offers": list(cheapest.values())[:THINGS_SUGGESTED]}
