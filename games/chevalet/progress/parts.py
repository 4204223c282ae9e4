from collections.abc import Hashable, Mapping

from django.db.models import Count

from games.live import Part, Viewers, register
from games.news import MINE
from games.referees import Json

from .models import Performance


@register
class Measured(Part):
    """Changes as the worker measures a player's games, so that their page fetches itself again."""

    name, template, topics = "measured", "progress/section.html#measured", (MINE,)

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        performances = Performance.objects.filter(player__in=viewers.ids)
        return dict(performances.values_list("player").annotate(Count("pk")))

    def context(self, state: int, viewers: Viewers) -> Json:
        return {"count": state}
