from typing import ClassVar

from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.mentions import Mentions


@registry.register
class Drills(registry.Chapter):
    covers: ClassVar = {"study.Card.player": "Exported. Erased."}

    def export(self, player: Player) -> registry.Sections:
        fields = (
            *("deck", "rack", "number", "is_graded", "found", "has_slipped"),
            *("graded_at", "due_at", "state", "step", "stability", "difficulty"),
        )
        return {"drilled_racks": player.study_cards.order_by("pk").values(*fields).iterator()}

    def erase(self, player: Player, mentions: Mentions) -> None:
        player.study_cards.all().delete()
