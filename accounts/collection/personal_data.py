from typing import ClassVar

from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.mentions import Mentions

from .models import Recount


@registry.register
class Collection(registry.Chapter):
    covers: ClassVar = {
        "collection.Purchase.player": "Exported. Deleted.",
        "collection.Progress.player": "Exported. Deleted.",
        "collection.Recount.player": "Work that waits, which says nothing of them. Deleted.",
    }

    def export(self, player: Player) -> registry.Sections:
        return {
            "things": player.purchases.values("thing", "price", "bought_at").iterator(),
            "badges": player.progress.values("badge", "count", "earned_at").iterator(),
        }

    def erase(self, player: Player, mentions: Mentions) -> None:
        player.purchases.all().delete()
        player.progress.all().delete()
        Recount.objects.filter(player=player).delete()
