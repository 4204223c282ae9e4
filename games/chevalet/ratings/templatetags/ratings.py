"""Chevalet's parts of a profile, and ratings beside names."""

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.chevalet.engine import FRENCH
from games.chevalet.ratings import leaderboard, records
from games.chevalet.ratings.chart import chart_of
from games.chevalet.ratings.models import Score
from games.referees import Json

register = template.Library()


@register.inclusion_tag("ratings/rating.html")
def rating_card(player: Player, viewer: Player) -> Json:
    changes, place = leaderboard.latest_changes(player), leaderboard.place_of(player)
    return {
        "is_me": player == viewer,
        "rating": place.rating,
        "rank": place.rank,
        "changes": changes,
        "chart": changes and chart_of([changes[0].before, *(each.after for each in changes)]),
    }


@register.inclusion_tag("ratings/best_words.html")
def best_words(player: Player, viewer: Player) -> Json:
    return {"feats": records.best_words(player, viewer), "is_me": player == viewer}


@register.inclusion_tag("ratings/rivalries.html")
def rivalries(player: Player, viewer: Player) -> Json:
    if player == viewer:
        return {"is_me": True, "usual": records.usual_opponents(player, viewer)}
    return {"player": player, "score": records.head_to_head(player, viewer)}


@register.filter
def rating_label(player: Player) -> str:
    """In a list, prefetch each player's `rating`."""
    rating = leaderboard.rating_of(player)
    if not rating.played:
        return _("sans cote")
    label = _("cote provisoire %(value)d") if rating.is_provisional else _("cote %(value)d")
    return label % {"value": rating.value}


@register.filter
def stakes(is_rated: bool) -> str:
    return _("partie classée") if is_rated else _("partie amicale")


@register.filter
def signed(gain: int) -> str:
    return f"{gain:+}".replace("-", "−")


@register.filter
def tile_value(letter: str) -> int:
    return FRENCH.value(letter)


@register.filter
def in_words(score: Score) -> str:
    """Say how games ended, leaving out what never happened."""
    phrases = (
        (score.won, ngettext("%(count)d victoire", "%(count)d victoires", score.won)),
        (score.drawn, ngettext("%(count)d nulle", "%(count)d nulles", score.drawn)),
        (score.lost, ngettext("%(count)d défaite", "%(count)d défaites", score.lost)),
    )
    return ", ".join(phrase % {"count": count} for count, phrase in phrases if count)
