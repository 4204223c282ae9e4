from typing import ClassVar

from django.db.models import F

from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.mentions import Mentions

from .models import Analysis


@registry.register
class Analyses(registry.Chapter):
    covers: ClassVar = {
        "analysis.Analysis.asked_by": "Exported. The analysis stays, without who asked for it."
    }

    def export(self, player: Player) -> registry.Sections:
        asked = Analysis.objects.filter(asked_by=player).order_by("asked_at")
        return {"analyses_asked": asked.values("asked_at", game_code=F("game__code")).iterator()}

    def erase(self, player: Player, mentions: Mentions) -> None:
        Analysis.objects.filter(asked_by=player).update(asked_by=None)
