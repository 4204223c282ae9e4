from typing import ClassVar

from django.db.models import F

from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.mentions import Mentions

from .models import Miss


@registry.register
class Progress(registry.Chapter):
    covers: ClassVar = {"progress.Performance.player": "Exported with its misses. Deleted."}

    def export(self, player: Player) -> registry.Sections:
        performances = player.performances.order_by("played_at", "pk").values(
            *("played_at", "points", "possible", "score", "full_racks"),
            game_code=F("game__code"),
            room_code=F("room__code"),
        )
        misses = Miss.objects.filter(performance__player=player).values(
            *("number", "rack", "played_word", "played_score", "missed", "solved_at"),
            played_at=F("performance__played_at"),
        )
        return {"progress": performances.iterator(), "missed_moves": misses.iterator()}

    def erase(self, player: Player, mentions: Mentions) -> None:
        player.performances.all().delete()
