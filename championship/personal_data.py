from typing import ClassVar

from django.db.models import F

from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.mentions import ERASED, Mentions

from .models import PrizeChange, Sanction

ROUND = {"championship": F("round__kind"), "closes_at": F("round__closes_at")}


@registry.register
class Championship(registry.Chapter):
    covers: ClassVar = {
        "championship.Attempt.player": "Exported without staff's flags. It stays.",
        "championship.Standing.player": "Their own row is exported, and no other. It stays.",
        "championship.Trophy.player": "Exported. It stays.",
        "championship.Sanction.player": "Exported. It stays, without its reason.",
        "championship.Sanction.decided_by": "Exported with the staff log. It stays.",
        "championship.PrizeChange.player": "Exported. It stays.",
        "championship.Bravo.sender": "Exported. Deleted.",
        "championship.Bravo.recipient": "Exported. Deleted.",
    }

    def export(self, player: Player) -> registry.Sections:
        attempts = player.attempts.order_by("pk").values(
            "number", "score", "ended_at", "counts", game_code=F("game__code"), **ROUND
        )
        standings = player.standings.order_by("pk").values(
            "score", "reached_at", "rank", "prize", "quest_points", **ROUND
        )
        sanctions = Sanction.objects.filter(player=player).values("reason", "created_at", **ROUND)
        changes = PrizeChange.objects.filter(player=player).values(
            "change", "moved", at=F("sanction__created_at")
        )
        return {
            "attempts": attempts.iterator(),
            "standings": standings.iterator(),
            "trophies": player.trophies.values("rank", "prize", month=F("quest__month")).iterator(),
            "sanctions": sanctions.iterator(),
            "prize_corrections": changes.iterator(),
            "bravos_sent": player.bravos_sent.values(
                "sent_at", to=F("recipient__username"), **ROUND
            ).iterator(),
            "bravos_received": player.bravos_received.values(
                "sent_at", by=F("sender__username"), **ROUND
            ).iterator(),
        }

    def erase(self, player: Player, mentions: Mentions) -> None:
        player.bravos_sent.all().delete()
        player.bravos_received.all().delete()
        Sanction.objects.filter(player=player).update(reason=ERASED)
        mentions.flag_in(Sanction.objects.all(), "reason")
