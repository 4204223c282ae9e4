from typing import ClassVar

from django.db.models import F

from accounts import dossier
from accounts.mentions import Mentions
from accounts.models import Player

from .models import Analysis


@dossier.register
class Analyses(dossier.Chapter):
    covers: ClassVar = {
        "analysis.Analysis.asked_by": "Exported. The analysis stays, without who asked for it."
    }

    def export(self, player: Player) -> dossier.Sections:
        asked = Analysis.objects.filter(asked_by=player).order_by("asked_at")
        return {"analyses_asked": asked.values("asked_at", game_code=F("game__code")).iterator()}

    def erase(self, player: Player, mentions: Mentions) -> None:
        Analysis.objects.filter(asked_by=player).update(asked_by=None)
