from django import template
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.http import cleaned
from games.chevalet.choices import bot_choices
from games.chevalet.forms import BotForm
from games.chevalet.progress import puzzles
from games.chevalet.progress.ladder import ladder_of
from games.chevalet.progress.measuring import ask_to_measure
from games.chevalet.progress.trends import Trend, trends_of
from games.chevalet.ratings.chart import chart_of
from games.referees import Json

register = template.Library()


@register.inclusion_tag("progress/section.html", takes_context=True)
def own_progress(context: template.RequestContext, player: Player) -> Json:
    return {
        "request": context.request,
        "user": player,
        "pending": ask_to_measure(player),
        "trends": trends_of(player.pk),
        "ladder": ladder_of(player.pk),
        "terms": cleaned(BotForm(bot_choices(player))),
        "puzzles": puzzles.unsolved(player.pk).count(),
    }


@register.filter
def curves(trend: Trend) -> list[Json]:
    """Each has the latest games' figure, and a chart once it has two points."""
    # French keeps the singular below two.
    is_singular = (trend.recent.full_racks or 0) < 2
    full_racks = (
        _("coup de sept lettres par partie")
        if is_singular
        else _("coups de sept lettres par partie")
    )
    kinds = (
        ("percentage", _("du top"), 5),
        ("score", _("points par partie"), 25),
        ("full_racks", full_racks, 1),
    )
    return [
        {
            "name": name,
            "label": label,
            "recent": getattr(trend.recent, name),
            "chart": len(points) > 1 and chart_of([getattr(it, name) for it in points], step),
            "first": points[0],
            "last": points[-1],
        }
        for name, label, step in kinds
        if (points := [it for it in trend.points if getattr(it, name) is not None])
    ]
